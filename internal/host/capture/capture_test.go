package capture

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/relay"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

type oneFile struct{}

func (oneFile) Files() ([]File, string) {
	return []File{{Name: "k.cl", Text: []byte("the source")}}, "-DN=1"
}

var overrun = []plugins.Finding{{Kind: plugins.OutOfBounds, Message: "too far", Count: 1}}

func newCapturer(folder string, remarks io.Writer) *Capturer {
	settings := relay.Settings{Capture: folder}
	return New(settings, relay.NewRecorder(settings, remarks))
}

func snapshotOf(t *testing.T, symbol string) Snapshot {
	text := "define spir_kernel void @\"" + symbol + "\"() {\nret void\n}"
	p, err := load.Sources(t.Context(), []load.Source{{Name: "k.ll", Text: []byte(text)}}, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Take(device.Load(p, nil), interp.Launch{Kernel: p.Kernels[0]}, oneFile{})
}

func TestSavesOnlyLaunchesWithFindings(t *testing.T) {
	folder := t.TempDir()
	var remarks strings.Builder
	c := newCapturer(folder, &remarks)
	c.Save(snapshotOf(t, "clean"), nil, false)
	c.Save(snapshotOf(t, "a/b"), overrun, true)

	path := filepath.Join(folder, "a_b-1", "launch.yaml")
	if want := "oclsim: saved a launch of kernel a/b in " + path + "\n"; remarks.String() != want {
		t.Errorf("got %q, want %q", &remarks, want)
	}
	pipeline, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(pipeline), "-DN=1") {
		t.Errorf("the pipeline is %q: %v", pipeline, err)
	}
	source, err := os.ReadFile(filepath.Join(folder, "a_b-1", "k.cl"))
	if err != nil || string(source) != "the source" {
		t.Errorf("the source is %q: %v", source, err)
	}
}

func TestOnlyRepeatsAreLimited(t *testing.T) {
	folder := t.TempDir()
	c := newCapturer(folder, io.Discard)
	for range maxRepeats + 3 {
		c.Save(snapshotOf(t, "k"), overrun, false)
	}
	c.Save(snapshotOf(t, "k"), overrun, true)
	saved, err := os.ReadDir(folder)
	if err != nil || len(saved) != maxRepeats+1 {
		t.Errorf("%d launches were saved: %v", len(saved), err)
	}
}

func TestFailureToSaveIsReported(t *testing.T) {
	var remarks strings.Builder
	newCapturer(filepath.Join(t.TempDir(), "absent"), &remarks).Save(snapshotOf(t, "k"), overrun, true)
	if !strings.Contains(remarks.String(), "cannot save a launch of kernel k") {
		t.Errorf("got %q", &remarks)
	}
}

func TestStandsAlone(t *testing.T) {
	for text, want := range map[string]bool{
		"int included = 4;":                true,
		"// we #include nothing\nint x;":   true,
		"#define include_border 1":         true,
		"int x;\n#include \"a.h\"":         false,
		" # /* why */ include <a.h>":       false,
		"#inc\\\nlude <a.h>":               false,
		"#if __has_include(<a.h>)\n#endif": false,
	} {
		if got := StandsAlone([]byte(text), "-I /usr/include -DX=no-include"); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
	if StandsAlone(nil, "-DN=1 -include a.h") {
		t.Error("an option's file was overlooked")
	}
}
