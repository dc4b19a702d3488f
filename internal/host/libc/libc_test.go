package libc_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/host/libc"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/workitem"
)

const prelude = `#include <argp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
static int by_tens(const void *a, const void *b) { return *(int *)a / 10 - *(int *)b / 10; }
static error_t show(int key, char *arg, struct argp_state *state) {
  if (key == ARGP_KEY_ARG) printf("%u:%s ", state->arg_num, arg);
  else if (key == ARGP_KEY_END) printf("end");
  else if (isalpha(key)) printf("%c=%s ", key, arg ? arg : "");
  else return ARGP_ERR_UNKNOWN;
  return 0;
}
static struct argp_option options[] = {{"number", 'n', "N", 0, "a count"}, {"verbose", 'v'}, {"name", 'm', "M"}, {0}};
static struct argp parser = {options, show, "FILE"};
#define PARSE(flags, ...) ({ char *argv[] = {"bin/p", __VA_ARGS__}; argp_parse(&parser, sizeof argv / sizeof *argv, argv, flags, 0, 0); })
`

// run runs statements with every check on, and returns all that they print.
func run(t *testing.T, statements string, config libc.Config) (string, error) {
	t.Helper()
	clangtest.Need(t)
	text := prelude + "void test(void) {" + statements + "}"
	p, err := load.Sources(t.Context(), []load.Source{{Name: "test.c", Text: []byte(text)}}, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	p, err = libc.Link(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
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
		"no room": {`int failed = !malloc(-1); printf("%d %d ", failed, errno == ENOMEM);
			errno = 0; failed = !calloc(1L << 33, 1L << 33); printf("%d %d", failed, errno == ENOMEM);`, "1 1 1 1"},
		"substrings": {`char s[] = "aaab ab", start[8]; memcpy(start, "xab", 3);
			for (char *p = s; (p = strstr(p, "ab")); p++) printf("%d ", (int)(p - s));
			printf("%d %d %d", strstr(s, "") == s, !strstr(s, "abc"), (int)(strstr(start, "ab") - start));`, "2 5 1 1 1"},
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
		"floats": {`char *texts[] = {" -1.5e2x", ".5.", "1e+", "0x1.8", "INFx", "-", "1e999"}, *end;
			for (int i = 0; i < 7; i++) { double x = strtod(texts[i], &end); printf("%g[%s]", x, end); }
			printf("%d %g %lu", errno == ERANGE, strtof("0.25", 0) + atof("2"), strtoul("-1", 0, 10));`,
			"-150[x]0.5[.]1[e+]1.5[]inf[x]0[-]inf[]1 2.25 18446744073709551615"},
		"scan": {`int a, b, n; short h; long l; float f; double d; char s[4], set[8], c;
			printf("%d ", sscanf(" 12,0x1f -3 077 2.5e1 -.5 abcd]-e5 %z", "%d,%i %hd %lo %f %lg %3s%[]a-e-]%*d %%%c%n", &a, &b, &h, &l, &f, &d, s, set, &c, &n));
			printf("%d %d %d %ld %g %g %s %s %c %d|", a, b, h, l, f, d, s, set, c, n);
			printf("%d %d %d ", sscanf(" ", "%d", &a), sscanf("x", "%d", &a), sscanf("123", "%2d%d%d", &a, &b, &n)); printf("%d %d", a, b);`,
			"9 12 31 -3 63 25 -0.5 abc d]-e z 37|-1 0 2 12 3"},
		"scan of files": {`FILE *f = fopen("a", "w+"); char s[8] = ""; int n; fputs("42abc", f); rewind(f); fscanf(f, "%d", &n);
			printf("%d %ld ", n, ftell(f)); ungetc('!', f); fread(s, 1, 7, f); printf("%s %d ", s, fscanf(f, "%d", &n));
			scanf("%[^s]", s); printf("%s %c", s, getchar());`, "42 2 !abc -1 fir s"},
		"lines": {`char *line = NULL; size_t size = 0; printf("%zd ", getdelim(&line, &size, 'f', stdin));
			for (ssize_t n; (n = getline(&line, &size, stdin)) != -1;) printf("%zd<%s>", n, line); free(line);`, "1 5<irst\n>6<second>"},
		"tokens": {`char a[] = ",a,,bc;d", b[] = "x y", *rest; for (char *t = strtok(a, ",;"); t; t = strtok(NULL, ",;")) printf("<%s>", t);
			for (char *t = strtok_r(b, " ", &rest); t; t = strtok_r(NULL, " ", &rest)) printf("[%s]", t);`, "<a><bc><d>[x][y]"},
		"searches": {`char s[] = "abcabc"; printf("%s %s %s %s %s ", strchr(s, 'c'), strrchr(s, 'b'), strstr(s, "ca"), strpbrk(s, "xb"), (char *)memchr(s, 'c', 99));
			printf("%zu %zu %zu %d %d %d", strspn(s, "ba"), strcspn(s, "x"), strnlen(s, 2), !strchr(s, 'x'), (int)(strchr(s, 0) - s), strcasecmp(s, "ABCabc"));`,
			"cabc bc cabc bcabc cabc 2 6 2 1 6 0"},
		"copies": {`char s[8]; strncpy(s, "ab", 8); printf("%d ", s[7]); strcat(s, "c"); strncat(s, "defg", 2); printf("%s %s", s, strndup(s, 2));`,
			"0 abcde ab"},
		"characters": {`int n[4] = {0}; for (int c = EOF; c < 256; c++) { n[0] += !!isalnum(c); n[1] += !!ispunct(c); n[2] += !!iscntrl(c); n[3] += !!isspace(c); }
			printf("%d %d %d %d %c%c %d", n[0], n[1], n[2], n[3], toupper('a'), tolower('Z'), tolower(EOF));`, "62 32 33 6 Az -1"},
		"sort": {`int v[] = {31, 12, 30, 5, 11}, key = 7; qsort(v, 5, sizeof *v, by_tens); for (int i = 0; i < 5; i++) printf("%d ", v[i]);
			printf("%d ", *(int *)bsearch(&key, v, 5, sizeof *v, by_tens)); key = 20; printf("%d %d", !bsearch(&key, v, 5, sizeof *v, by_tens), div(7, 4).rem);`,
			"5 12 11 31 30 5 1 3"},
		"random": {`printf("%d ", rand()); srand(42); printf("%d", rand());`, "1804289383 71876166"},
		"aligned": {`void *p; int e = posix_memalign(&p, 4096, 8); printf("%d %d %d", e, (int)((size_t)p % 4096), posix_memalign(&p, 24, 8)); free(p);`,
			"0 0 22"},
		"status": {`struct stat s; FILE *f = fopen("a", "w"); fputs("abc", f); fclose(f); stat("a", &s); printf("%ld %d ", s.st_size, S_ISREG(s.st_mode));
			stat(".", &s); printf("%d %d ", S_ISDIR(s.st_mode), stat("absent", &s)); printf("%d %s|", errno == ENOENT, strerror(EINVAL)); perror("p");`,
			"3 1 1 -1 1 Invalid argument|p: No such file or directory\n"},
		"options": {`PARSE(0, "a", "-vn3", "b", "--num", "4", "--name=x", "--", "-v"); PARSE(ARGP_IN_ORDER, "a", "-v");`,
			"v= n=3 n=4 m=x 0:a 1:b 2:-v end0:a v= end"},
		"bad options": {`PARSE(ARGP_NO_EXIT, "--n"); printf("%d", PARSE(ARGP_NO_EXIT, "-n") == EINVAL);`,
			"p: unknown or ambiguous option '--n'\np: a value must follow option '-n'\n1"},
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
		err := write(path, "other", dir, outer+"x")
		if data, _ := os.ReadFile(outside); err == nil || !strings.Contains(err.Error(), "may not open") || string(data) != "old" {
			t.Errorf("%s: got %v, and %q in the file", path, err, data)
		}
	}
	if err := errors.Join(write(filepath.Join(dir, "inside")), write("../outside", "--out="+outside), write(outside, "a,../outside")); err != nil {
		t.Error(err)
	}
	if err := write(filepath.Join(outer, "beside"), "--in="+outer); err != nil {
		t.Errorf("in a named folder: %v", err)
	}
	if data, _ := os.ReadFile(outside); string(data) != "new" {
		t.Errorf("the named file holds %q", data)
	}
}
