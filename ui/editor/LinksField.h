#pragma once

#include "ui/common/Widgets.h"
#include "ui/document/Document.h"

namespace cidrplan {

/// The links of the selected cluster, as a menu in which each can be switched on and off.
class LinksField : public QWidget {
public:
    explicit LinksField(Document &document);
    void showCluster(const Entry &cluster);

private:
    void fillMenu();
    void setJoined(EntryId link, bool joined);
    void addLink();

    Document &m_document;
    QPushButton *m_button;
    QString m_cluster;
    /// What the button's text was made from.
    QList<Entry> m_links;
};

} // namespace cidrplan
