#include "app/Terminal.h"

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace cidrplan {

Colour colourOfOutput()
{
#ifdef Q_OS_UNIX
    if (isatty(STDOUT_FILENO) != 0 && qEnvironmentVariableIsEmpty("NO_COLOR") && qgetenv("TERM") != "dumb")
        return Colour::On;
#endif
    return Colour::Off;
}

} // namespace cidrplan
