// Package atomicfile writes files so that a failure leaves the old file as it was.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

// Write replaces the file at path with what write produces. The file keeps its permissions, a
// symbolic link is followed, and a device or pipe such as /dev/stdout is written in place.
func Write(path string, write func(io.Writer) error) error {
	return usertext.FileError("write", path, replace(path, write))
}

// WriteBytes is Write for contents that are already at hand.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Check reports the failures of Write that can be foreseen, so that no long run is wasted.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return usertext.FileError("write", path, errors.New("it is a folder"))
	}
	_, err := os.Stat(filepath.Dir(path))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	return usertext.FileError("write", path, err)
}

func replace(path string, write func(io.Writer) error) error {
	old, statErr := os.Stat(path)
	if statErr == nil && (!old.Mode().IsRegular() || isStandardStream(old)) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return writeAndClose(file, write)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".oclsim-%016x", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = writeAndClose(file, write)
	if err == nil && statErr == nil {
		err = os.Chmod(temporary, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first failure is the one to report
	}
	return err
}

// isStandardStream reports whether the shell has sent this process's output to the file.
func isStandardStream(file fs.FileInfo) bool {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, file) {
			return true
		}
	}
	return false
}

func writeAndClose(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	return cmp.Or(write(buffered), buffered.Flush(), file.Close())
}
