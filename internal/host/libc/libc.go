// Package libc is the part of the C library that host programs need, written in Go. Every byte that
// a function reads or writes goes through the engine, so it is checked like the program's own
// accesses. printf, puts, putchar and the math functions are the engine's, shared with kernels.
package libc

import (
	"encoding/binary"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/plugins"
)

// Config is a program's surroundings.
type Config struct {
	Args   []string  // after the program's name; it may open the files that they name
	Dir    string    // the working directory, under which it may open any file
	Stdin  io.Reader // nil is empty
	Stderr io.Writer // nil drops the text; standard output is the launch's
	Skip   device.Checks
	// BeforeFree, if set, is told of each block that is about to be released.
	BeforeFree func(*interp.Call, interp.Pointer)
}

// Library is the state of one program's C library.
type Library struct {
	mu    sync.Mutex // leaves of a graph may call from several goroutines
	heap  *heap
	files *files
}

// New returns a library with an empty heap and the three standard streams.
func New(config Config) *Library {
	return &Library{heap: newHeap(&config), files: newFiles(&config)}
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
	add(l.heap.malloc, "malloc")
	add(l.heap.calloc, "calloc")
	add(l.heap.realloc, "realloc")
	add(l.heap.free, "free")
	add(l.heap.strdup, "strdup")
	add(strlen, "strlen")
	add(strcmp, "strcmp", "strncmp")
	add(memcmp, "memcmp", "bcmp")
	add(strcpy, "strcpy", "stpcpy")
	add(atoi, "atoi", "atol")
	add(strtol, "strtol", "__isoc23_strtol")
	add(sprintf, "sprintf")
	add(snprintf, "snprintf")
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
	add(clockGettime, "clock_gettime")
	add(func(c *interp.Call) { c.Abort(Exit(c.Arg(0).Int())) }, "exit")
	add(func(c *interp.Call) { c.Trap("the program called abort") }, "abort")
	add(assertFail, "__assert_fail")
	return all
}

func setBool(c *interp.Call, truth bool) {
	if truth {
		c.Result().SetInt(1)
	}
}

// reportPointer reports a pointer that a function cannot take.
func (config *Config) reportPointer(c *interp.Call, format string, args ...any) {
	if config.Skip&device.CheckMemory == 0 {
		c.Launch().ReportAt(plugins.InvalidPointer, c.Event(), c.Site().Builtin+" of "+fmt.Sprintf(format, args...), "called")
	}
}

// clockGettime gives the time of day for every clock.
func clockGettime(c *interp.Call) {
	now := time.Now()
	seconds := binary.LittleEndian.AppendUint64(nil, uint64(now.Unix()))
	c.Write(c.Arg(1).Pointer(), binary.LittleEndian.AppendUint64(seconds, uint64(now.Nanosecond())))
}

func assertFail(c *interp.Call) {
	condition, _ := text(c, 0)
	c.Trap("assertion failed: " + condition)
}
