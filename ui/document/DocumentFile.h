#pragma once

#include "core/formats/Input.h"
#include "ui/document/Document.h"

#include <QFileSystemWatcher>

namespace cidrplan {

/// The file behind the document, and what is known of its state on disk. Reading and writing throw FileError,
/// and then leave both the document and the file as they were.
class DocumentFile : public QObject {
    Q_OBJECT

public:
    explicit DocumentFile(Document &document);

    /// Empty until the plan is saved.
    const QString &path() const { return m_path; }
    /// The file's name, or else the plan's.
    QString title() const;
    /// Of the bytes last read or written.
    const QByteArray &fingerprint() const { return m_fingerprint; }

    /// An installer's config, or an example, opens as a plan that has no file yet.
    void open(const QString &path);
    /// Files that add up, such as a config and its CNI's manifest, open as one new plan.
    void openTogether(const QList<Input> &inputs);
    void startNew();
    /// Takes up unsaved work, and the file that it belonged to as it was then.
    void restore(const Document::State &state, const QString &path, const QByteArray &fingerprint);
    void saveAs(const QString &path);

    /// Whether the file now holds something else than was last read or written.
    bool differsOnDisk() const;
    /// Takes the file's content as one undo step, so that edits made here can be had back.
    void reload();

signals:
    void pathChanged();
    void diskChanged();

private:
    void attach(const QString &path, const QByteArray &fingerprint);
    void watch();

    Document &m_document;
    QString m_path;
    QByteArray m_fingerprint;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
};

} // namespace cidrplan
