package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestFailureKeepsTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return full
	})
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(folder)
	if !errors.Is(err, full) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("error %v, %d bytes, files %v", err, len(data), entries)
	}
}

func TestKeepsLinkAndPermissions(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := os.WriteFile(target, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Skipf("needs symbolic links: %v", err)
	}
	before, _ := os.Stat(target)
	if err := WriteBytes(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if after, err := os.Stat(target); err != nil || after.Size() != 3 || after.Mode() != before.Mode() {
		t.Errorf("the target is %+v, error %v", after, err)
	}
}

func TestCheck(t *testing.T) {
	folder := t.TempDir()
	if Check(folder) == nil || Check(filepath.Join(folder, "absent", "out")) == nil || Check(filepath.Join(folder, "out")) != nil {
		t.Error("only a file in an existing folder should pass")
	}
}
