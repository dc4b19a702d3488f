package clang

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestTrimKeepsTheRecentlyUsed(t *testing.T) {
	dir := t.TempDir()
	for name, age := range map[string]time.Duration{"old": 3, "new": 1, "middle": 2} {
		path := filepath.Join(dir, name)
		if os.WriteFile(path, make([]byte, 5000), 0o600) != nil || os.Chtimes(path, time.Time{}, time.Now().Add(-age*time.Hour)) != nil {
			t.Fatal("cannot write", path)
		}
	}
	trim(dir, 12000)
	if got := listing(dir, func(string) bool { return true }); got != "middle/new" {
		t.Errorf("kept %s", got)
	}
}

func TestPrerequisites(t *testing.T) {
	got := Prerequisites("ir: a\\ b/k.cl \\\n  c\\#d.h e$$.h\n")
	if want := []string{"a b/k.cl", "c#d.h", "e$.h"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
