#pragma once

#include "ui/document/Document.h"

#include <QFrame>

namespace cidrplan {

/// A view of the document. While it is hidden it does no work, and catches up when it is shown.
class Panel : public QFrame {
public:
    explicit Panel(Document &document);

protected:
    virtual void refresh() = 0;
    /// Gives it the look of a card.
    void makeCard() { setObjectName(QStringLiteral("card")); }
    Document &document() const { return m_document; }
    void showEvent(QShowEvent *event) override;

private:
    void refreshIfShown();

    Document &m_document;
    bool m_stale = true;
};

} // namespace cidrplan
