package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/test/clangtest"
)

const debugPrompt = "(oclsim) "

// A transcript is sessions of oclsim debug. Each starts with a line "$ oclsim ARGS", and its
// commands are what follows the prompts. The test types them, and expects the rest.
func replayTranscript(text string) (got string) {
	for _, session := range strings.Split("\n"+text, "\n$ oclsim ")[1:] {
		header, _, _ := strings.Cut(session, "\n")
		var commands, output bytes.Buffer
		for line := range strings.Lines(session + "\n") {
			if command, typed := strings.CutPrefix(line, debugPrompt); typed {
				commands.WriteString(command)
			}
		}
		a := app{stdin: &commands, stdout: &output, stderr: &output}
		status := a.main(append(strings.Fields(header), "--echo"))
		got += "$ oclsim " + header + "\n" + output.String() + "[" + exitStatus(status).Error() + "]\n\n"
	}
	return strings.TrimSuffix(got, "\n")
}

func checkTranscript(t *testing.T, name string) {
	want, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	got := replayTranscript(string(want))
	if *update {
		if err := os.WriteFile(name, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs (-want +got):\n%s", name, diff)
	}
}

func TestDebugTranscripts(t *testing.T) {
	t.Chdir(filepath.Join("testdata", "debug"))
	t.Run("bare IR", func(t *testing.T) { checkTranscript(t, "bare.txt") })
	t.Run("source", func(t *testing.T) { checkTranscript(t, "source.txt") })
	t.Run("CUDA", func(t *testing.T) {
		clangtest.Need(t)
		checkTranscript(t, "cuda.txt")
	})
	t.Run("compiled", func(t *testing.T) { clangtest.Each(t, func(t *testing.T) { checkTranscript(t, "compiled.txt") }) })
}

func TestTranscriptsUseEveryCommand(t *testing.T) {
	t.Chdir(filepath.Join("testdata", "debug"))
	help := replayTranscript("$ oclsim debug bare.sim\n" + debugPrompt + "help\n")
	commands := regexp.MustCompile(`(?m)^  ([a-z-]+)(?:, [a-z]+)?  `).FindAllStringSubmatch(help, -1)
	if len(commands) < 30 {
		t.Fatalf("help lists %d commands:\n%s", len(commands), help)
	}
	for _, name := range []string{"source.txt", "bare.txt"} {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, command := range commands {
			if !regexp.MustCompile(`(?m)^\(oclsim\) ` + command[1] + `( |$)`).Match(text) {
				t.Errorf("%s never uses %s", name, command[1])
			}
		}
	}
}

func TestDebugTimeoutInterrupts(t *testing.T) {
	t.Chdir(filepath.Join("testdata", "debug"))
	got := replayTranscript("$ oclsim debug tour.ll -k endless --global 1 -a zeros:1 --timeout 10ms\n" + debugPrompt + "continue\n" + debugPrompt + "print turns > 0\n")
	if !strings.Contains(got, "Interrupted: work-item (0,0,0)") || !strings.Contains(got, "turns > 0 = 1") {
		t.Error(got)
	}
}

func TestOclgrindsFlagEntersTheDebugger(t *testing.T) {
	var output bytes.Buffer
	a := app{stdin: strings.NewReader("print %sync + 1\n"), stdout: &output, stderr: io.Discard}
	a.main([]string{"run", "-i", "testdata/debug/bare.sim"})
	if !strings.HasSuffix(output.String(), "%sync + 1 = 2\n") {
		t.Error(output.String())
	}
}

// BenchmarkDebugCommand compares whole commands: a run on one thread, and the debugger's way to a
// breakpoint in the last work-item, with and without a step back.
func BenchmarkDebugCommand(b *testing.B) {
	clangtest.Need(b)
	const reach = "break 13 if row == 207 && col == 207 && t == 192 && k == 15\ncontinue\n"
	for _, c := range []struct{ name, command, input string }{
		{"run", "run", ""},
		{"reach", "debug", reach},
		{"reach-and-reverse", "debug", reach + "reverse-step\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				a := app{stdin: strings.NewReader(c.input), stdout: io.Discard, stderr: io.Discard}
				if status := a.main([]string{c.command, "--num-threads", "1", "../testdata/bench/matmul.sim"}); status != 0 {
					b.Fatalf("exit status %d", status)
				}
			}
		})
	}
}
