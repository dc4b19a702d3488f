package parse

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/front/ir"
)

// The parser's ways of consuming tokens, and of refusing them.

func (s *scanner) isWord(word string) bool { return s.tok.kind == tokWord && s.tok.text == word }

func (s *scanner) accept(k kind) bool {
	if s.tok.kind != k {
		return false
	}
	s.next()
	return true
}

func (s *scanner) acceptWord(word string) bool { return s.isWord(word) && s.accept(tokWord) }

// expect consumes a punctuation mark.
func (s *scanner) expect(k kind) {
	if !s.accept(k) {
		s.unexpected(strconv.QuoteRune(rune(k)))
	}
}

func (s *scanner) expectWord(word string) {
	if !s.acceptWord(word) {
		s.unexpected("'" + word + "'")
	}
}

// take consumes a token of a kind, which what describes, and returns its text.
func (s *scanner) take(k kind, what string) string {
	text := s.tok.text
	if !s.accept(k) {
		s.unexpected(what)
	}
	return text
}

func (s *scanner) stringLiteral() string { return unescape(s.take(tokString, "a string")) }

// count consumes a number from 0 to limit.
func (s *scanner) count(what string, limit int64) int64 {
	if s.tok.kind != tokNumber {
		s.unexpected(what)
	}
	n, err := strconv.ParseInt(s.tok.text, 10, 64)
	if err != nil || n < 0 || n > limit {
		s.fail("%s must be from 0 to %d", what, limit)
	}
	s.next()
	return n
}

// list reads items with commas between them, and then the closing mark.
func (s *scanner) list(closer kind, item func()) {
	if s.accept(closer) {
		return
	}
	item()
	for s.accept(',') {
		item()
	}
	if !s.accept(closer) {
		s.unexpected(fmt.Sprintf("',' or %q", rune(closer)))
	}
}

// skipGroup skips from an opening bracket to just after its match.
func (s *scanner) skipGroup() {
	open := s.tok
	for depth := 0; ; {
		switch s.tok.kind {
		case '(', '[', '{':
			depth++
			if depth > ir.MaxNesting {
				s.tooDeep()
			}
		case ')', ']', '}':
			depth--
		case tokEOF:
			s.failAt(open.at, "this '%s' is never closed", open.text)
		}
		s.next()
		if depth <= 0 {
			return
		}
	}
}

func (s *scanner) unexpected(wanted string) {
	if s.tok.kind == tokEOF {
		s.failAt(int32(len(strings.TrimRight(s.src, " \t\r\n"))), "expected %s, found the end of the file", wanted)
	}
	found, _, _ := strings.Cut(s.src[s.tok.at:s.pos], "\n")
	s.fail("expected %s, found '%.40s'", wanted, strings.TrimSpace(found))
}

func (s *scanner) tooDeep() { s.fail("nesting is deeper than the limit of %d levels", ir.MaxNesting) }

func (s *scanner) fail(format string, args ...any) { s.failAt(s.tok.at, format, args...) }

// failAt ends the parse with a panic that Module recovers.
func (s *scanner) failAt(at int32, format string, args ...any) {
	before := s.src[:at]
	pos := ir.Pos{Text: s.text, Line: int32(strings.Count(before, "\n") + 1), Col: at - int32(strings.LastIndexByte(before, '\n'))}
	panic(&ir.Error{Pos: pos, Message: fmt.Sprintf(format, args...)})
}
