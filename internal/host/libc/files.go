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

type files struct {
	streams   []*stream // nil once closed
	lastError error     // for perror
}

// DefineStreams gives a module's declarations of stdin, stdout and stderr their values.
func DefineStreams(m *ir.Module) {
	for _, g := range m.Globals {
		if i := slices.Index([]string{"stdin", "stdout", "stderr"}, g.Name); i >= 0 && g.Init == nil && g.ValueType.Kind == ir.Pointer {
			handle := &ir.Const{Typ: &ir.Type{Kind: ir.Int, Bits: 64}, Lo: uint64(stdinHandle + i)}
			g.Init = &ir.Const{Kind: ir.ConstExpr, Typ: g.ValueType, Expr: &ir.Instr{Op: ir.IntToPtr, Typ: g.ValueType, Args: []ir.Value{handle}}}
		}
	}
}

func (l *Library) openStandardStreams() {
	l.streams = []*stream{
		stdinHandle:  {reader: bufio.NewReader(cmp.Or(l.Stdin, io.Reader(strings.NewReader(""))))},
		stdoutHandle: {isOutput: true},
		stderrHandle: {writer: bufio.NewWriter(cmp.Or(l.Stderr, io.Discard)), unbuffered: true},
	}
}

// onStream returns a function that finds the stream in an argument, and then calls do.
func (l *Library) onStream(arg int, do func(*interp.Call, *stream)) func(*interp.Call) {
	return func(c *interp.Call) {
		p := c.Arg(arg).Pointer()
		switch handle := p.Offset(); {
		case c.IsNull(p):
			l.reportPointer(c, "a null stream")
		case !c.Object(p).Null || uint64(handle) >= uint64(len(l.streams)):
			l.reportPointer(c, "a pointer that is not a stream")
		case l.streams[handle] == nil:
			l.reportPointer(c, "a stream that has been closed")
		default:
			s := l.streams[handle]
			do(c, s)
			l.lastError, s.err = cmp.Or(s.err, l.lastError), nil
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

func (l *Library) fopen(c *interp.Call) {
	path, readPath := text(c, 0)
	mode, readMode := text(c, 1)
	flags, valid := openFlags(mode)
	if !readPath || !readMode || !valid || path == "" {
		l.lastError = syscall.EINVAL
		return
	}
	file, err := l.open(path, flags)
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		l.lastError = errno
		return
	} else if err != nil { // os.Root has no other sign of a path that leaves it
		c.Abort(fmt.Errorf("the program may not open %s: it is neither under the working directory nor named in the arguments", usertext.Quote(path)))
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
	if l.streams = append(l.streams, s); len(l.streams) > maxHandle {
		c.Abort(fmt.Errorf("the program has opened more than the limit of %d files", maxHandle))
	}
	c.Result().SetPointer(c.PointerAt(uint64(len(l.streams) - 1)))
}

// open opens a file that the arguments name, or else one that is under the working directory when
// all its links are followed.
func (l *Library) open(path string, flags int) (*os.File, error) {
	const permissions = 0o666
	dir, err := filepath.Abs(l.Dir)
	if err != nil {
		return nil, err
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(dir, path)
	}
	for _, arg := range l.Args {
		_, value, _ := strings.Cut(arg, "=")
		for _, named := range slices.Concat([]string{arg, value}, strings.Split(arg, ","), strings.Split(value, ",")) {
			if named != "" && absolute(named) == absolute(path) {
				return os.OpenFile(absolute(path), flags, permissions)
			}
		}
	}
	if path, err = filepath.Rel(dir, absolute(path)); err != nil {
		return nil, fs.ErrPermission
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // it is only read
	return root.OpenFile(path, flags, permissions)
}

func (l *Library) fclose(c *interp.Call, s *stream) {
	l.streams[c.Arg(0).Pointer().Offset()] = nil
	s.conclude(c, s.close())
}

func (l *Library) fflush(c *interp.Call) {
	flush := func(c *interp.Call, s *stream) { s.conclude(c, s.flush()) }
	if !c.IsNull(c.Arg(0).Pointer()) {
		l.onStream(0, flush)(c)
		return
	}
	for _, s := range l.streams {
		if s != nil {
			flush(c, s)
		}
	}
}

func (l *Library) closeAll() (err error) {
	for i, s := range l.streams {
		if l.streams[i] = nil; s != nil {
			err = errors.Join(err, s.close())
		}
	}
	return err
}

func (l *Library) perror(c *interp.Call) {
	message := "success"
	if errno, ok := errors.AsType[syscall.Errno](l.lastError); ok {
		message = errno.Error()
	} else if l.lastError != nil {
		message = l.lastError.Error()
	}
	message = strings.ToUpper(message[:1]) + message[1:]
	if !c.IsNull(c.Arg(0).Pointer()) {
		if prefix, _ := text(c, 0); prefix != "" {
			message = prefix + ": " + message
		}
	}
	if s := l.streams[stderrHandle]; s != nil {
		s.write(c, []byte(message+"\n"))
	}
}
