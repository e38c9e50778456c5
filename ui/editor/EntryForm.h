#pragma once

#include "ui/common/Panel.h"
#include "ui/editor/FieldEditor.h"
#include "ui/editor/LinksField.h"

#include <QScrollArea>

namespace cidrplan {

/// The form of the selected entry: every key that it can have, with the rare ones folded away.
class EntryForm : public Panel {
public:
    explicit EntryForm(Document &document);

    /// Puts the cursor in a field of the selected entry.
    void focusField(Key key);

protected:
    void refresh() override;

private:
    struct Page {
        QWidget *widget = nullptr;
        QPushButton *toggle = nullptr;
        QWidget *rare = nullptr;
        QList<FieldEditor *> fields = {};
    };

    Page &pageFor(EntryKind kind);
    void addRows(Page &page, QWidget *parent, const QList<QList<Key>> &rows);
    void addRareRows(Page &page, EntryKind kind);
    void unfold(Page &page, EntryKind kind, bool open);
    FieldEditor *reveal(Page &page, EntryKind kind, Key key);

    QScrollArea *m_scroll;
    LinksField *m_links = nullptr;
    QMap<EntryKind, Page> m_pages;
    Place m_revealed;
};

} // namespace cidrplan
