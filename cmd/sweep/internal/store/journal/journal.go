package journal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// An appender is the file that this process appends to, created on first use. It
// writes whole lines unbuffered, so that a kill loses nothing that was finished,
// and syncs within a second, so that a power cut loses little.
type appender struct {
	path string

	mu      sync.Mutex
	file    *os.File
	size    int64       // of the whole lines written
	pending *time.Timer // the next sync
	err     error       // the first failure; a line after a torn one would be lost
}

func (j *appender) write(lines []byte) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.file == nil && j.err == nil {
		j.file, j.err = os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o666)
		SyncDir(filepath.Dir(j.path))
	}
	if j.err == nil {
		_, j.err = j.file.Write(lines)
	}
	if j.err != nil {
		return fmt.Errorf("cannot store results: %w; what was stored is safe, so mend that and run the same command again", j.err)
	}
	j.size += int64(len(lines))
	if j.pending == nil {
		j.pending = time.AfterFunc(time.Second, j.sync)
	}
	return nil
}

// written returns how much of the file can be read.
func (j *appender) written() int64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.size
}

func (j *appender) sync() {
	j.mu.Lock()
	file := j.file
	j.pending = nil
	j.mu.Unlock()
	if file == nil {
		return
	}
	// Workers go on writing while the disk catches up.
	if err := file.Sync(); err != nil && !errors.Is(err, os.ErrClosed) {
		j.mu.Lock()
		j.err = errors.Join(j.err, err)
		j.mu.Unlock()
	}
}

func (j *appender) close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.pending != nil {
		j.pending.Stop()
	}
	var err error
	if j.file != nil {
		err = errors.Join(j.err, j.file.Sync(), j.file.Close())
	}
	j.file, j.err = nil, os.ErrClosed
	return err
}
