#pragma once

#include "ui/common/Widgets.h"
#include "ui/document/Document.h"

#include <QLineEdit>

namespace cidrplan {

/// One key of the selected entry: its label, its editor, and a line that says what the value means.
class FieldEditor : public QWidget {
public:
    FieldEditor(Document &document, Key key);

    Key key() const { return m_key; }
    QWidget *editor() const { return m_editor; }
    void showEntry(const Entry &entry);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QWidget *makeEditor();
    void showText(const Entry &entry, const QString &placeholder);
    void showChoice(const Entry &entry, const QString &placeholder);
    void type(const QString &text);
    void handOver();
    void fitFont();
    void setValue(const Items &items);
    void selectItem();
    void pickNames();

    Document &m_document;
    Key m_key;
    EntryId m_entry = EntryId::None;
    /// Typed text that the document has yet to get, and the entry that it is for.
    std::optional<std::pair<EntryId, QString>> m_heldBack;
    QTimer m_pause;
    QLineEdit *m_line = nullptr;
    ChoiceBox *m_choice = nullptr;
    QPushButton *m_table = nullptr;
    QWidget *m_editor;
    /// Only for a key that names other things.
    QPushButton *m_choose = nullptr;
    TextLabel *m_label;
    TextLabel *m_hint;
    bool m_selected = false;
};

/// Opens the table for a key whose items have columns, and takes the result as one undo step.
void editAsTable(QWidget *parent, Document &document, EntryId entry, Key key);

} // namespace cidrplan
