package oclsimtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim"
	"github.com/oclsim/oclsim/plugins"
)

func TestProfileIsWrittenAfterTheTest(t *testing.T) {
	page, lcov := filepath.Join(t.TempDir(), "k.html"), filepath.Join(t.TempDir(), "k.info")
	t.Run("launches", func(t *testing.T) {
		launch := oclsim.Launch{Kernel: "reverse", Global: oclsim.Size{64}, Plugins: Profile(t, page, lcov)}
		for range 2 {
			Expect(t, Want{Kind: plugins.DataRace}, "../examples/race/reverse.ll", launch, oclsim.In(make([]float32, 64)), oclsim.Out(make([]float32, 64)))
		}
	})
	for path, want := range map[string]string{page: "data race on tile", lcov: "DA:8,128\n"} {
		if text, err := os.ReadFile(path); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q: %v\n%s", path, want, err, text)
		}
	}
}
