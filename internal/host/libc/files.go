package libc

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"syscall"

	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/interp"
)

// A FILE pointer is a small address that is in no object: its place in files.streams. Places are
// not reused, so a use after fclose is known.
const (
	stdinHandle = 1 + iota
	stdoutHandle
	stderrHandle
	maxHandle = 1 << 20
)

// files is the streams of a program.
type files struct {
	*Config
	errno   *errno
	streams []*stream // nil once closed
}

// defineStreams gives a module's declarations of stdin, stdout and stderr their values.
func defineStreams(m *ir.Module) {
	handles := map[string]uint64{"stdin": stdinHandle, "stdout": stdoutHandle, "stderr": stderrHandle}
	for _, g := range m.Globals {
		handle, isStream := handles[g.Name]
		if isStream && g.Init == nil && g.ValueType.Kind == ir.Pointer {
			g.Init = ir.CastConst(ir.IntToPtr, ir.IntConst(ir.IntType(64), handle), g.ValueType)
		}
	}
}

// newFiles opens the three standard streams.
func newFiles(config *Config, e *errno) *files {
	standard := []*stream{
		stdinHandle:  {reader: bufio.NewReader(cmp.Or(config.Stdin, io.Reader(strings.NewReader(""))))},
		stdoutHandle: {isOutput: true},
		stderrHandle: {writer: bufio.NewWriter(cmp.Or(config.Stderr, io.Discard)), unbuffered: true},
	}
	return &files{Config: config, errno: e, streams: standard}
}

// onStream returns a function that finds the stream in an argument, and then calls do.
func (f *files) onStream(arg int, do func(*interp.Call, *stream)) func(*interp.Call) {
	return func(c *interp.Call) { f.use(c, c.Arg(arg).Pointer(), do) }
}

// onStandard returns a function that calls do with a standard stream.
func (f *files) onStandard(handle uint64, do func(*interp.Call, *stream)) func(*interp.Call) {
	return func(c *interp.Call) { f.use(c, c.PointerAt(handle), do) }
}

func (f *files) use(c *interp.Call, p interp.Pointer, do func(*interp.Call, *stream)) {
	switch handle := p.Offset(); {
	case c.IsNull(p):
		f.reportPointer(c, "a null stream")
	case !c.Object(p).Null || uint64(handle) >= uint64(len(f.streams)):
		f.reportPointer(c, "a pointer that is not a stream")
	case f.streams[handle] == nil:
		f.reportPointer(c, "a stream that has been closed")
	default:
		s := f.streams[handle]
		do(c, s)
		f.errno.set(s.err)
		s.err = nil
		return
	}
	if endsLoops.MatchString(c.Site().Builtin) {
		c.Result().SetInt(eof)
	}
}

// endsLoops matches the functions that must return EOF for a bad stream, or a loop over it would not end.
var endsLoops = regexp.MustCompile(`(getc|getchar|feof|scanf|getline|getdelim)$`)

// openFlags translates fopen's mode.
func openFlags(mode string) (flags int, ok bool) {
	switch {
	case strings.HasPrefix(mode, "w"):
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	case strings.HasPrefix(mode, "a"):
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	case !strings.HasPrefix(mode, "r"):
		return 0, false
	}
	if strings.Contains(mode, "+") {
		flags = flags&^os.O_WRONLY | os.O_RDWR
	}
	if strings.Contains(mode, "x") {
		flags |= os.O_EXCL
	}
	return flags, true
}

func (f *files) fopen(c *interp.Call) {
	path, readPath := text(c, 0)
	mode, readMode := text(c, 1)
	flags, valid := openFlags(mode)
	if !readPath || !readMode || !valid {
		f.errno.set(syscall.EINVAL)
		return
	}
	var file *os.File
	err := f.access(c, path, func(system fileSystem, name string) (err error) {
		const permissions = 0o666
		file, err = system.OpenFile(name, flags, permissions)
		return err
	})
	if err != nil {
		f.errno.set(err)
		return
	}
	s := &stream{file: file}
	if flags&os.O_WRONLY == 0 {
		s.reader = bufio.NewReader(file)
	}
	if flags&(os.O_WRONLY|os.O_RDWR) != 0 {
		s.writer = bufio.NewWriter(file)
	}
	if flags&os.O_APPEND != 0 && s.reader == nil {
		_, _ = file.Seek(0, io.SeekEnd) // only for ftell: a pipe has no end
	}
	f.streams = append(f.streams, s)
	if len(f.streams) > maxHandle {
		c.Abort(fmt.Errorf("the program has opened more than the limit of %d files", maxHandle))
	}
	c.Result().SetPointer(c.PointerAt(uint64(len(f.streams) - 1)))
}

func (f *files) fclose(c *interp.Call, s *stream) {
	f.streams[c.Arg(0).Pointer().Offset()] = nil
	s.conclude(c, s.close())
}

func (f *files) fflush(c *interp.Call) {
	flush := func(c *interp.Call, s *stream) { s.conclude(c, s.flush()) }
	if !c.IsNull(c.Arg(0).Pointer()) {
		f.onStream(0, flush)(c)
		return
	}
	for _, s := range f.streams {
		if s != nil {
			flush(c, s)
		}
	}
}

func (f *files) closeAll() (err error) {
	for i, s := range f.streams {
		f.streams[i] = nil
		if s != nil {
			err = errors.Join(err, s.close())
		}
	}
	return err
}

func (f *files) perror(c *interp.Call) {
	message := errorMessage(f.errno.get())
	if !c.IsNull(c.Arg(0).Pointer()) {
		if prefix, _ := text(c, 0); prefix != "" {
			message = prefix + ": " + message
		}
	}
	if s := f.streams[stderrHandle]; s != nil {
		s.write(c, []byte(message+"\n"))
	}
}
