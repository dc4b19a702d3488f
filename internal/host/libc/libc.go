// Package libc is the part of the C library that host programs need, written in Go. Every byte that
// a function reads or writes goes through the engine, so it is checked like the program's own
// accesses. printf, puts, putchar and the math functions are the engine's, shared with kernels, and
// those that call the program back are written in C (link.go).
package libc

import (
	"fmt"
	"io"
	"sync"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// Config is a program's surroundings.
type Config struct {
	Args   []string  // after the program's name; it may open the files and folders that they name
	Dir    string    // the working directory, under which it may open any file
	Stdin  io.Reader // nil is empty
	Stderr io.Writer // nil drops the text; standard output is the launch's
	// Options says which checks are on.
	Options device.Options
	// BeforeFree, if set, is told of each block that is about to be released.
	BeforeFree func(*interp.Call, interp.Pointer)
}

// Library is the state of one program's C library.
type Library struct {
	mu    sync.Mutex // leaves of a graph may call from several goroutines
	heap  *heap
	files *files
	errno *errno
}

// New returns a library with an empty heap and the three standard streams.
func New(config Config) *Library {
	e := newErrno()
	return &Library{heap: newHeap(&config, e), files: newFiles(&config, e), errno: e}
}

// Close ends the program: it writes what is buffered, and gives back the heap.
func (l *Library) Close() error {
	l.heap.releaseAll()
	return l.files.closeAll()
}

// Exit is the error with which a launch ends when the program calls exit.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("the program exited with status %d", int(e)) }

// Externals returns the library's functions. Beside those that programs call, it has those that
// compilers turn them into.
func (l *Library) Externals() []interp.External {
	var all []interp.External
	add := func(do func(*interp.Call), names ...string) {
		for _, name := range names {
			all = append(all, interp.External{Name: name, Do: func(c *interp.Call) {
				l.mu.Lock()
				defer l.mu.Unlock()
				do(c)
			}})
		}
	}
	l.addStdlib(add)
	l.addStrings(add)
	l.addStdio(add)
	add(l.errno.location, "__errno_location")
	add(l.files.stat, "stat", "stat64")
	add(clockGettime, "clock_gettime")
	add(gettimeofday, "gettimeofday")
	add(secondsNow, "time")
	add(assertFail, "__assert_fail")
	add(l.files.onStandard(stderrHandle, argpError), "argp_error")
	add(refuse, "__oclsim_refuse")
	return all
}

// An adder supplies a function under some names.
type adder func(do func(*interp.Call), names ...string)

// withEditions adds the names that GNU's headers give to functions whose syntax C has revised.
func withEditions(names ...string) (all []string) {
	for _, name := range names {
		all = append(all, name, "__isoc99_"+name, "__isoc23_"+name)
	}
	return all
}

func (l *Library) addStdlib(add adder) {
	add(l.heap.malloc, "malloc")
	add(l.heap.calloc, "calloc")
	add(l.heap.realloc, "realloc")
	add(l.heap.alignedAlloc, "aligned_alloc", "memalign")
	add(l.heap.posixMemalign, "posix_memalign")
	add(l.heap.free, "free")
	add(toInteger(l.errno, true), "atoi", "atol", "atoll")
	add(toInteger(l.errno, true), withEditions("strtol", "strtoll")...)
	add(toInteger(l.errno, false), withEditions("strtoul", "strtoull")...)
	add(toFloat(l.errno, 64), "atof", "strtod")
	add(toFloat(l.errno, 32), "strtof")
	random := newGenerator()
	add(random.rand, "rand", "random")
	add(random.srand, "srand", "srandom")
	add(func(c *interp.Call) { text(c, 0) }, "getenv") // the environment is empty
	add(func(c *interp.Call) { c.Abort(Exit(c.Arg(0).Int())) }, "exit")
	add(func(c *interp.Call) { c.Trap("the program called abort") }, "abort")
}

func (l *Library) addStrings(add adder) {
	add(l.heap.strdup, "strdup", "strndup")
	add(l.errno.strerror, "strerror")
	add(strlen, "strlen", "strnlen")
	add(strcmp, "strcmp", "strncmp", "strcoll")
	add(strcasecmp, "strcasecmp", "strncasecmp")
	add(memcmp, "memcmp", "bcmp")
	add(strcpy, "strcpy", "stpcpy")
	add(strncpy, "strncpy")
	add(strxfrm, "strxfrm")
	add(strcat, "strcat", "strncat")
	add(strchr, "strchr")
	add(strrchr, "strrchr")
	add(memchr, "memchr")
	add(strstr, "strstr")
	add(strspn, "strspn")
	add(strcspn, "strcspn")
	add(strpbrk, "strpbrk")
	add(new(tokenizer).strtok, "strtok")
	add(strtokReentrant, "strtok_r")
	add(converter(toLower), "tolower")
	add(converter(toUpper), "toupper")
	for name, isMember := range classes {
		add(classifier(isMember), name)
	}
}

func (l *Library) addStdio(add adder) {
	add(sprintf, "sprintf")
	add(snprintf, "snprintf")
	add(sscanf, withEditions("sscanf")...)
	add(l.files.onStream(0, fscanf), withEditions("fscanf")...)
	add(l.files.onStandard(stdinHandle, scanf), withEditions("scanf")...)
	add(l.files.onStandard(stdinHandle, fgetc), "getchar")
	add(l.files.onStream(1, ungetc), "ungetc")
	add(l.files.onStream(2, l.heap.getline), "getline")
	add(l.files.onStream(3, l.heap.getdelim), "getdelim", "__getdelim")
	add(l.files.onStream(0, clearerr), "clearerr")
	add(l.files.fopen, "fopen", "fopen64")
	add(l.files.onStream(0, l.files.fclose), "fclose")
	add(l.files.fflush, "fflush")
	add(l.files.onStream(0, fprintf), "fprintf")
	add(l.files.onStream(1, fputs), "fputs")
	add(l.files.onStream(1, fputc), "fputc", "putc")
	add(l.files.onStream(3, fwrite), "fwrite")
	add(l.files.onStream(3, fread), "fread")
	add(l.files.onStream(0, fgetc), "fgetc", "getc")
	add(l.files.onStream(2, fgets), "fgets")
	add(l.files.onStream(0, fseek), "fseek")
	add(l.files.onStream(0, ftell), "ftell")
	add(l.files.onStream(0, rewind), "rewind")
	add(l.files.onStream(0, func(c *interp.Call, s *stream) { setBool(c, s.atEnd) }), "feof")
	add(l.files.onStream(0, func(c *interp.Call, s *stream) { setBool(c, s.failed) }), "ferror")
	add(l.files.perror, "perror")
}

func setBool(c *interp.Call, truth bool) {
	if truth {
		c.Result().SetInt(1)
	}
}

// reportPointer reports a pointer that a function cannot take.
func (config *Config) reportPointer(c *interp.Call, format string, args ...any) {
	if config.Options.Checks(device.CheckMemory) {
		c.Launch().ReportAt(plugins.InvalidPointer, c.Event(), c.Site().Builtin+" of "+fmt.Sprintf(format, args...), "called")
	}
}

func assertFail(c *interp.Call) {
	condition, _ := text(c, 0)
	c.Trap("assertion failed: " + condition)
}
