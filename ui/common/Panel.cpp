#include "ui/common/Panel.h"

namespace cidrplan {

Panel::Panel(Document &document) : m_document(document)
{
    connect(&document, &Document::changed, this, &Panel::refreshIfShown);
}

void Panel::showEvent(QShowEvent *)
{
    if (std::exchange(m_stale, false))
        refresh();
}

void Panel::refreshIfShown()
{
    m_stale = !isVisible();
    if (!m_stale)
        refresh();
}

} // namespace cidrplan
