package libc

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/oclsim/oclsim/internal/base/usertext"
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
	streams   []*stream // nil once closed
	lastError error     // for perror
}

// DefineStreams gives a module's declarations of stdin, stdout and stderr their values.
func DefineStreams(m *ir.Module) {
	handles := map[string]uint64{"stdin": stdinHandle, "stdout": stdoutHandle, "stderr": stderrHandle}
	for _, g := range m.Globals {
		handle, isStream := handles[g.Name]
		if isStream && g.Init == nil && g.ValueType.Kind == ir.Pointer {
			g.Init = ir.CastConst(ir.IntToPtr, ir.IntConst(ir.IntType(64), handle), g.ValueType)
		}
	}
}

// newFiles opens the three standard streams.
func newFiles(config *Config) *files {
	standard := []*stream{
		stdinHandle:  {reader: bufio.NewReader(cmp.Or(config.Stdin, io.Reader(strings.NewReader(""))))},
		stdoutHandle: {isOutput: true},
		stderrHandle: {writer: bufio.NewWriter(cmp.Or(config.Stderr, io.Discard)), unbuffered: true},
	}
	return &files{Config: config, streams: standard}
}

// onStream returns a function that finds the stream in an argument, and then calls do.
func (f *files) onStream(arg int, do func(*interp.Call, *stream)) func(*interp.Call) {
	return func(c *interp.Call) {
		p := c.Arg(arg).Pointer()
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
			f.lastError = cmp.Or(s.err, f.lastError)
			s.err = nil
			return
		}
		if name := c.Site().Builtin; name == "fgetc" || name == "getc" || name == "feof" {
			c.Result().SetInt(eof) // so that a loop over the stream ends
		}
	}
}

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
	if !readPath || !readMode || !valid || path == "" {
		f.lastError = syscall.EINVAL
		return
	}
	file, err := f.open(path, flags)
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		f.lastError = errno
		return
	}
	if err != nil { // os.Root has no other sign of a path that leaves it
		const why = "it is neither under the working directory nor named in the arguments"
		c.Abort(fmt.Errorf("the program may not open %s: %s", usertext.Quote(path), why))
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

// open opens a file that the arguments name, or else one that is under the working directory when
// all its links are followed.
func (f *files) open(path string, flags int) (*os.File, error) {
	const permissions = 0o666
	dir, err := filepath.Abs(f.Dir)
	if err != nil {
		return nil, err
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(dir, path)
	}
	for _, arg := range f.Args {
		_, value, _ := strings.Cut(arg, "=")
		for _, named := range slices.Concat([]string{arg, value}, strings.Split(arg, ","), strings.Split(value, ",")) {
			if named != "" && absolute(named) == absolute(path) {
				return os.OpenFile(absolute(path), flags, permissions)
			}
		}
	}
	relative, err := filepath.Rel(dir, absolute(path))
	if err != nil {
		return nil, fs.ErrPermission
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // it is only read
	return root.OpenFile(relative, flags, permissions)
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
	message := "success"
	if errno, ok := errors.AsType[syscall.Errno](f.lastError); ok {
		message = errno.Error()
	} else if f.lastError != nil {
		message = f.lastError.Error()
	}
	message = strings.ToUpper(message[:1]) + message[1:]
	if !c.IsNull(c.Arg(0).Pointer()) {
		if prefix, _ := text(c, 0); prefix != "" {
			message = prefix + ": " + message
		}
	}
	if s := f.streams[stderrHandle]; s != nil {
		s.write(c, []byte(message+"\n"))
	}
}
