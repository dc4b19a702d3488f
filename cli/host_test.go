package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/clangtest"
)

func TestHostPrograms(t *testing.T) {
	clangtest.Need(t)
	echo := filepath.Join(t.TempDir(), "echo.c")
	const source = `#include <stdio.h>
int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    fprintf(i % 2 ? stdout : stderr, "[%s]", argv[i]);
  return argc == 4 ? *argv[argc] + 5 : argc - 1;
}`
	if err := os.WriteFile(echo, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	graph := filepath.Join("..", "testdata", "cases", "hpvm", "matmul.c")
	for _, test := range []struct {
		args        []string
		input, want string
		status      int
	}{
		{[]string{"run", echo}, "", "oclsim: no errors in main\n", 0},
		{[]string{"run", echo, "--", "-a", "b c", "d", "--"}, "", "[-a][b c][d][--]oclsim: no errors in main\noclsim: the program exited with status 4\n", 4},
		{[]string{"run", echo, "--", "a", "b", "c"}, "", "read through a null pointer", 1},
		{[]string{"run", echo, "--print", "x"}, "", "do not apply", 2},
		{[]string{"run", "testdata/kernels.ll", "--", "a"}, "", "are for a C program's main", 2},
		{[]string{"inspect", echo}, "", "launches no graph", 0},
		{[]string{"inspect", graph}, "", `[label="cell [4, 4]\nGPU"]`, 0},
		{[]string{"run", graph}, "", "oclsim: no errors in 6 launches of 6 kernels\n", 0},
		{[]string{"debug", graph}, "break 58 if x == 2 && row == 5\ncontinue\nreverse-step\nprint col * 100 + cols\nquit\n", "= 212\n", 0},
	} {
		var output strings.Builder
		a := app{stdin: strings.NewReader(test.input), stdout: &output, stderr: &output}
		if status := a.main(test.args); status != test.status || !strings.Contains(output.String(), test.want) {
			t.Errorf("%q: status %d, want %d and %q in:\n%s", test.args, status, test.status, test.want, &output)
		}
	}
}
