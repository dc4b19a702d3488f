package libc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"syscall"

	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/interp"
)

const (
	eof = -1
	// maxLine is the most bytes in a line of getline or a field of scanf.
	maxLine = 1 << 28
)

// A stream is an open FILE. At most one of its reader and its writer holds buffered bytes.
type stream struct {
	file       *os.File      // nil for a standard stream
	reader     *bufio.Reader // nil if it cannot be read
	writer     *bufio.Writer // nil if it cannot be written, or isOutput
	isOutput   bool          // it is the launch's output, which printf shares
	unbuffered bool
	pushedBack []byte // to be read again, the last first

	atEnd, failed bool
	err           error // of the call in progress
}

// check notes how an operation went, and reports whether it went well.
func (s *stream) check(err error) bool {
	if errors.Is(err, io.EOF) {
		s.atEnd = true
	} else if err != nil {
		s.failed, s.err = true, err
	}
	return err == nil
}

// conclude makes a call's result EOF if err is not nil.
func (s *stream) conclude(c *interp.Call, err error) {
	if !s.check(err) {
		c.Result().SetInt(eof)
	}
}

func (s *stream) flush() error {
	if s.writer == nil {
		return nil
	}
	return s.writer.Flush()
}

func (s *stream) close() error {
	if s.file == nil {
		return s.flush()
	}
	return errors.Join(s.flush(), s.file.Close())
}

// readAhead returns how many bytes the file's position is past the program's.
func (s *stream) readAhead() int { return s.reader.Buffered() + len(s.pushedBack) }

func (s *stream) seek(offset int64, whence int) (position int64, err error) {
	if s.file == nil {
		return 0, syscall.ESPIPE
	}
	if err := s.flush(); err != nil {
		return 0, err
	}
	if s.reader != nil && whence == io.SeekCurrent {
		offset -= int64(s.readAhead())
	}
	position, err = s.file.Seek(offset, whence)
	if err == nil && s.reader != nil {
		s.reader.Reset(s.file)
		s.pushedBack = nil
	}
	return position, err
}

func (s *stream) write(c *interp.Call, data []byte) bool {
	switch {
	case s.isOutput:
		c.Print(data)
		return true
	case s.writer == nil:
		return s.check(syscall.EBADF)
	case s.reader != nil && s.readAhead() > 0:
		if _, err := s.seek(0, io.SeekCurrent); err != nil {
			return s.check(err)
		}
	}
	_, err := s.writer.Write(data)
	if err == nil && s.unbuffered {
		err = s.flush()
	}
	return s.check(err)
}

func (s *stream) readable() bool {
	if s.reader == nil {
		return s.check(syscall.EBADF)
	}
	return s.check(s.flush())
}

// readByte returns the next byte, or eof.
func (s *stream) readByte() int64 {
	if last := len(s.pushedBack) - 1; last >= 0 {
		b := s.pushedBack[last]
		s.pushedBack = s.pushedBack[:last]
		return int64(b)
	}
	if s.readable() {
		if b, err := s.reader.ReadByte(); s.check(err) {
			return int64(b)
		}
	}
	return eof
}

func (s *stream) unread(b byte) { s.pushedBack = append(s.pushedBack, b) }

// readThrough returns the bytes up to and with a delimiter, but no more than limit.
func (s *stream) readThrough(delimiter byte, limit int64) (line []byte) {
	for int64(len(line)) < limit && !bytes.HasSuffix(line, []byte{delimiter}) {
		b := s.readByte()
		if b == eof {
			break
		}
		line = append(line, byte(b))
	}
	return line
}

func fprintf(c *interp.Call, s *stream) {
	if out, ok := formatted(c, 1); ok && !s.write(c, out) {
		c.Result().SetInt(-1)
	}
}

func fputs(c *interp.Call, s *stream) {
	line, _ := text(c, 0)
	c.Result().SetInt(1)
	if !s.write(c, []byte(line)) {
		c.Result().SetInt(eof)
	}
}

func fputc(c *interp.Call, s *stream) {
	b := byte(c.Arg(0).Uint())
	c.Result().SetInt(int64(b))
	if !s.write(c, []byte{b}) {
		c.Result().SetInt(eof)
	}
}

// itemBytes returns the size of an item of fread or fwrite, and that of them all.
func itemBytes(c *interp.Call) (item, total uint64) {
	item = c.Arg(1).Uint()
	return item, region.MulAdd(item, c.Arg(2).Uint(), 0)
}

func fwrite(c *interp.Call, s *stream) {
	item, total := itemBytes(c)
	if data := contents(c, 0, total); len(data) > 0 && s.write(c, data) {
		c.Result().SetUint(total / item)
	}
}

func fread(c *interp.Call, s *stream) {
	item, total := itemBytes(c)
	if total == 0 || !s.readable() {
		return
	}
	to := c.Arg(0).Pointer()
	wanted := bounded(c, to, total)
	data := bytes.NewBuffer(make([]byte, 0, wanted+bytes.MinRead))
	for len(s.pushedBack) > 0 && int64(data.Len()) < wanted {
		data.WriteByte(byte(s.readByte()))
	}
	_, err := io.CopyN(data, s.reader, wanted-int64(data.Len()))
	s.check(err)
	c.Write(to, data.Bytes())
	c.Result().SetUint(uint64(data.Len()) / item)
}

func fgetc(c *interp.Call, s *stream) { c.Result().SetInt(s.readByte()) }

func ungetc(c *interp.Call, s *stream) {
	if c.Arg(0).Int() == eof || !s.readable() {
		c.Result().SetInt(eof)
		return
	}
	b := byte(c.Arg(0).Uint())
	s.unread(b)
	s.atEnd = false
	c.Result().SetInt(int64(b))
}

func clearerr(_ *interp.Call, s *stream) { s.atEnd, s.failed = false, false }

func fgets(c *interp.Call, s *stream) {
	size := c.Arg(1).Int()
	line := s.readThrough('\n', size-1)
	if to := c.Arg(0).Pointer(); len(line) > 0 || size == 1 {
		c.Write(to, append(line, 0))
		c.Result().SetPointer(to)
	}
}

// reposition seeks. As in C, a failure is not an error of the stream.
func (s *stream) reposition(offset int64, whence int) bool {
	_, s.err = s.seek(offset, whence)
	s.atEnd = s.atEnd && s.err != nil
	return s.err == nil
}

func fseek(c *interp.Call, s *stream) {
	if whence := c.Arg(2).Uint(); whence > io.SeekEnd || !s.reposition(c.Arg(1).Int(), int(whence)) {
		c.Result().SetInt(-1)
	}
}

func ftell(c *interp.Call, s *stream) {
	position, err := s.tell()
	if err != nil {
		s.err = err
		position = -1
	}
	c.Result().SetInt(position)
}

// tell returns the position, and keeps what has been read ahead or pushed back.
func (s *stream) tell() (int64, error) {
	if s.file == nil || s.reader == nil || s.readAhead() == 0 {
		return s.seek(0, io.SeekCurrent)
	}
	position, err := s.file.Seek(0, io.SeekCurrent)
	return position - int64(s.readAhead()), err
}

func rewind(_ *interp.Call, s *stream) {
	s.reposition(0, io.SeekStart)
	s.failed = false
}
