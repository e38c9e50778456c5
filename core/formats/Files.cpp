#include "core/formats/Files.h"

#include "core/plan/Wording.h"

#include <QFileInfo>
#include <QSaveFile>

#include <deque>

namespace cidrplan {
namespace {

std::string located(const QString &file, int line, const QString &cause)
{
    return oneLine(file + (line > 0 ? u':' + QString::number(line) : QString()) + u": "_s + cause).toStdString();
}

} // namespace

FileError::FileError(QString fileName, int lineNumber, QString why)
    : std::runtime_error(located(fileName, lineNumber, why)), file(std::move(fileName)), line(lineNumber),
      cause(std::move(why))
{
}

QByteArray readBytes(const QString &path)
{
    QFile file(path);
    if (path != standardInput && QFileInfo(path).isDir())
        throw FileError(path, 0, u"this is a folder, not a file"_s);
    if (!(path == standardInput ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        throw FileError(path, 0, compose(u"cannot be read: %1", file.errorString()));
    QByteArray bytes;
    constexpr qint64 chunkSize = 1 << 16;
    for (QByteArray chunk; !(chunk = file.read(chunkSize)).isEmpty();) {
        bytes += chunk;
        if (bytes.size() > largestFile)
            throw FileError(path, 0, u"the file is larger than the limit of 128 MiB"_s);
    }
    if (file.error() != QFileDevice::NoError)
        throw FileError(path, 0, compose(u"cannot be read: %1", file.errorString()));
    return bytes;
}

void writeFiles(const QList<std::pair<QString, QByteArray>> &files)
{
    const auto failure = [](const QSaveFile &file) {
        return FileError(file.fileName(), 0, compose(u"cannot be written: %1", file.errorString()));
    };
    std::deque<QSaveFile> pending;
    for (const auto &[path, bytes] : files) {
        QSaveFile &file = pending.emplace_back(path);
        // Qt 6.4's commit() ignores a failed flush, and would put a cut file in place of the old one.
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush())
            throw failure(file);
    }
    for (QSaveFile &file : pending) {
        if (!file.commit())
            throw failure(file);
    }
}

} // namespace cidrplan
