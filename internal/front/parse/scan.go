package parse

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// A kind is a class of token. Punctuation is its own character.
type kind uint8

const (
	tokEOF      kind = iota
	tokWord          // a keyword, or ...
	tokLabel         // name:
	tokNumber        // anything that starts with a digit or a sign
	tokString        // "text", still escaped
	tokLocal         // %name
	tokGlobal        // @name
	tokComdat        // $name
	tokHash          // #0, #dbg_value
	tokMetaName      // !dbg, !DILocation
	tokMetaID        // !0
)

// A token's text is a substring of the input, less its sigil, quotes or colon.
type token struct {
	text string
	at   int32 // offset in the input
	kind kind
}

type scanner struct {
	text      *ir.Text
	src       string
	pos       int
	tok       token
	line      int32 // at pos; meaningless after a seek
	lineStart int32
	tokLine   int32
	tokCol    int32
	prevLine  int32 // of the token before tok
}

// Bit sets of the characters in names, for codes below 64 and below 128.
const (
	nameCharsLow  uint64 = 1<<'$' | 1<<'-' | 1<<'.' | (1<<10-1)<<'0'
	nameCharsHigh uint64 = (1<<26-1)<<('A'-64) | 1<<('_'-64) | (1<<26-1)<<('a'-64)
)

func isNameChar(c byte) bool {
	if c < 64 {
		return nameCharsLow>>c&1 != 0
	}
	return nameCharsHigh>>(c-64)&1 != 0
}

func isDigit(c byte) bool { return c-'0' < 10 }

// charAt returns the byte at i, or 0 at the end.
func (s *scanner) charAt(i int) byte {
	if i < len(s.src) {
		return s.src[i]
	}
	return 0
}

func (s *scanner) nameEnd(i int) int {
	src := s.src
	for i < len(src) && isNameChar(src[i]) {
		i++
	}
	return i
}

func (s *scanner) lineEnd(i int) int {
	if n := strings.IndexByte(s.src[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s.src)
}

// peek skips spaces and comments, and returns the first byte of the token after tok.
func (s *scanner) peek() byte {
	for s.pos < len(s.src) {
		switch c := s.src[s.pos]; {
		case c > ';':
			return c
		case c == ' ' || c == '\t' || c == '\r':
			s.pos++
		case c == '\n':
			s.pos++
			s.line++
			s.lineStart = int32(s.pos)
		case c == ';':
			s.pos = s.lineEnd(s.pos)
		case c == '/' && s.charAt(s.pos+1) == '*':
			s.pos = s.passTo(s.pos+2, "*/", "comment") + 2
		default:
			return c
		}
	}
	return 0
}

// passTo returns the offset of the mark that ends a string or comment, and counts the lines before it.
func (s *scanner) passTo(from int, mark, what string) int {
	n := strings.Index(s.src[from:], mark)
	if n < 0 {
		s.failAt(int32(s.pos), "this %s never ends", what)
	}
	if passed := s.src[from : from+n]; strings.IndexByte(passed, '\n') >= 0 {
		s.line += int32(strings.Count(passed, "\n"))
		s.lineStart = int32(from + strings.LastIndexByte(passed, '\n') + 1)
	}
	return from + n
}

// next scans the next token.
func (s *scanner) next() {
	c := s.peek()
	start := s.pos
	s.prevLine = s.tokLine
	s.tokLine = s.line
	s.tokCol = int32(start) - s.lineStart + 1
	s.tok.at = int32(start)
	switch c {
	case ',', '(', ')', '=', '*', '[', ']', '<', '>', '{', '}', '|', '^':
		s.emit(kind(c), start, start+1)
	case '%':
		s.sigilName(tokLocal)
	case '@':
		s.sigilName(tokGlobal)
	case '#':
		s.sigilName(tokHash)
	case '!':
		s.metadataToken()
	case '"':
		s.quoted(tokString, start)
		if s.charAt(s.pos) == ':' {
			s.tok.kind, s.tok.text = tokLabel, unescape(s.tok.text)
			s.pos++
		}
	default:
		s.bareToken(c)
	}
}

func (s *scanner) emit(k kind, start, end int) {
	s.tok.kind = k
	s.tok.text = s.src[start:end]
	s.pos = end
}

func (s *scanner) quoted(k kind, quote int) {
	s.emit(k, quote+1, s.passTo(quote+1, `"`, "string"))
	s.pos++
}

func (s *scanner) sigilName(k kind) {
	start := s.pos + 1
	if s.charAt(start) == '"' {
		s.quoted(k, start)
		s.tok.text = unescape(s.tok.text)
	} else {
		s.emit(k, start, s.nameEnd(start))
	}
	if s.tok.text == "" {
		s.fail("expected a name after %q", s.src[start-1])
	}
}

func (s *scanner) metadataToken() {
	start := s.pos + 1
	end := s.nameEnd(start)
	for s.charAt(end) == '\\' {
		end = s.nameEnd(end + 1)
	}
	switch {
	case end == start:
		s.emit('!', start-1, start)
	case isDigit(s.src[start]):
		s.emit(tokMetaID, start, end)
	default:
		s.emit(tokMetaName, start, end)
	}
}

func (s *scanner) bareToken(c byte) {
	start := s.pos
	if start == len(s.src) {
		s.emit(tokEOF, start, start)
		return
	}
	if c != '+' && !isNameChar(c) {
		r, _ := utf8.DecodeRuneInString(s.src[start:])
		s.fail("unexpected character %+q", r)
	}
	end := s.nameEnd(start + 1)
	switch {
	case s.charAt(end) == ':':
		s.emit(tokLabel, start, end)
		s.pos++
	case isDigit(c) || c == '-' || c == '+':
		last := s.src[end-1] | 0x20 // in lower case
		if s.charAt(end) == '+' && (last == 'e' || last == 'p') {
			end = s.nameEnd(end + 1)
		} else if last == 'x' && end > start+1 { // the length in [4x i32]
			end--
		}
		s.emit(tokNumber, start, end)
	case c == '$':
		s.sigilName(tokComdat)
	default:
		s.emit(tokWord, start, end)
	}
}

// seek makes the token at an offset the current one.
func (s *scanner) seek(at int32) {
	s.pos = int(at)
	s.next()
}

// skipLine makes the first token of the next line the current one.
func (s *scanner) skipLine() {
	if s.line == s.tokLine {
		s.pos = s.lineEnd(s.pos)
	}
	s.next()
}

func (s *scanner) startsLine() bool { return s.tokLine != s.prevLine }

func (s *scanner) here() ir.Pos { return ir.Pos{Text: s.text, Line: s.tokLine, Col: s.tokCol} }

// number returns the value of a name that is all digits, or -1.
func number(name string) int {
	if len(name) > 9 || name == "" {
		return -1
	}
	n := 0
	for i := range len(name) {
		if !isDigit(name[i]) {
			return -1
		}
		n = n*10 + int(name[i]-'0')
	}
	return n
}

// unescape decodes \\ and \XX, and leaves any other backslash as it is.
func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for {
		before, after, found := strings.Cut(s, `\`)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		c, length := escaped(after)
		b.WriteByte(c)
		s = after[length:]
	}
}

// escaped returns the byte that a backslash stands for, and how much of what follows belongs to it.
func escaped(after string) (c byte, length int) {
	if strings.HasPrefix(after, `\`) {
		return '\\', 1
	}
	if len(after) >= 2 {
		if code, err := strconv.ParseUint(after[:2], 16, 8); err == nil {
			return byte(code), 2
		}
	}
	return '\\', 0
}
