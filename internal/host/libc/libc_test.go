package libc_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/libc"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/workitem"
)

// run runs statements with every check on, and returns all that they print.
func run(t *testing.T, statements string, config libc.Config) (string, error) {
	t.Helper()
	clangtest.Need(t)
	text := "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\nvoid test(void) {" + statements + "}"
	p, err := load.Sources(t.Context(), []load.Source{{Name: "test.c", Text: []byte(text)}}, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	libc.DefineStreams(ir.Of(p))
	var output strings.Builder
	config.Stderr = &output
	library := libc.New(config)
	one, _ := workitem.NewRange([]uint64{1}, nil, nil)
	result, err := device.Load(p, nil, library.Externals()...).Launch(t.Context(), interp.Launch{Kernel: p.Kernels[0], Range: one}, device.Options{Options: interp.Options{Stdout: &output}})
	for _, f := range result.Findings {
		t.Errorf("%v: %s", f.Locations[0], f.Message)
	}
	return output.String(), errors.Join(err, library.Close())
}

func TestFunctions(t *testing.T) {
	for name, test := range map[string]struct{ statements, want string }{
		"numbers": {`char *texts[] = {" -42x", "+7", "x", "0x1fz", "0x", "017", "99999999999999999999"}, *end;
			for (int i = 0; i < 7; i++) { long n = strtol(texts[i], &end, 0); printf("%ld[%s]", n, end); }
			printf("%d %ld", atoi(texts[5]), atol(texts[0]));`,
			"-42[x]7[]0[x]31[z]0[x]15[]9223372036854775807[]17 -42"},
		"strings": {`char a[8], *b = strdup("abd"); strcpy(a, "abc");
			printf("%zu %d %d %d %d", strlen(a), strcmp(a, b) < 0, strncmp(a, b, 2), memcmp(b, a, 3) > 0, strcmp(b, "\xff") < 0); free(b);`,
			"3 1 0 1 1"},
		"formats": {`char a[16]; int n = sprintf(a, "%5.1f|%-3s|%c", 2.25f, "x", 'y'); fprintf(stdout, "%d %s ", n, a);
			n = snprintf(a, 4, "%lu", 123456UL); fprintf(stderr, "%d %s", n, a); putc('!', stdout); fputs("\n", stderr);`,
			"11   2.2|x  |y 6 123!\n"},
		"heap": {`int *v = calloc(2, sizeof *v); v[0] = 5; v = realloc(v, 99);
			printf("%d %d %d %d", v[0], v[1], !malloc(-1), !calloc(1L << 33, 1L << 33)); free(v); free(NULL);`,
			"5 0 1 1"},
		"update": {`FILE *f = fopen("a", "w+"); char line[8]; fputs("one\ntwo\nthree", f); printf("%ld ", ftell(f)); rewind(f);
			printf("%s", fgets(line, 8, f)); fseek(f, 1, SEEK_CUR); fputc('W', f); fseek(f, -9, SEEK_END);
			printf("%s|", fgets(line, 3, f)); printf("%ld ", ftell(f)); printf("%zu ", fread(line, 2, 4, f));
			printf("%d %d %d ", feof(f), ferror(f), fgetc(f)); rewind(f); printf("%d", feof(f)); fclose(f);`,
			"13 one\ntW|6 3 1 0 -1 0"},
		"append": {`FILE *f = fopen("a", "w"); fwrite("abcd", 2, 2, f); fclose(f); f = fopen("a", "a"); fputs("e", f); fclose(f);
			f = fopen("a", "r"); for (int c; (c = getc(f)) != EOF;) putchar(c); printf(" %d", fputc('x', f)); printf(" %d", ferror(f));`,
			"abcde -1 1"},
		"failures": {`printf("%d %d %ld", !fopen("absent", "r"), !fopen("a", "q"), ftell(stdin));`, "1 1 -1"},
		"input":    {`char line[16]; while (fgets(line, sizeof line, stdin)) printf("<%s>", line);`, "<first\n><second>"},
		"clock": {`struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t);
			printf("%d", t.tv_sec > 0 && t.tv_nsec >= 0 && t.tv_nsec < 1000000000);`, "1"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := run(t, test.statements, libc.Config{Dir: t.TempDir(), Stdin: strings.NewReader("first\nsecond")})
			if got != test.want || err != nil {
				t.Errorf("got %q and %v, want %q", got, err, test.want)
			}
		})
	}
}

func TestExitWritesWhatIsBuffered(t *testing.T) {
	dir := t.TempDir()
	_, err := run(t, `fputs("kept", fopen("a", "w")); exit(4);`, libc.Config{Dir: dir})
	data, _ := os.ReadFile(filepath.Join(dir, "a"))
	if status, _ := errors.AsType[libc.Exit](err); status != 4 || string(data) != "kept" {
		t.Errorf("got %v, and %q in the file", err, data)
	}
}

func TestFilesAreConfined(t *testing.T) {
	outer := t.TempDir()
	dir, outside := filepath.Join(outer, "work"), filepath.Join(outer, "outside")
	if err := errors.Join(os.Mkdir(dir, 0o777), os.WriteFile(outside, []byte("old"), 0o666)); err != nil {
		t.Fatal(err)
	}
	if os.Symlink(outside, filepath.Join(dir, "link")) != nil {
		testenv.Skip(t, "symbolic links")
	}
	write := func(path string, args ...string) error {
		_, err := run(t, fmt.Sprintf(`fputs("new", fopen(%q, "w"));`, path), libc.Config{Dir: dir, Args: args})
		return err
	}
	for _, path := range []string{"../outside", outside, "link"} {
		err := write(path, "other", outer)
		if data, _ := os.ReadFile(outside); err == nil || !strings.Contains(err.Error(), "may not open") || string(data) != "old" {
			t.Errorf("%s: got %v, and %q in the file", path, err, data)
		}
	}
	if err := errors.Join(write(filepath.Join(dir, "inside")), write("../outside", "--out="+outside), write(outside, "a,../outside")); err != nil {
		t.Error(err)
	}
	if data, _ := os.ReadFile(outside); string(data) != "new" {
		t.Errorf("the named file holds %q", data)
	}
}
