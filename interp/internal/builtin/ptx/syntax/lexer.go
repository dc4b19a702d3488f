package syntax

import (
	"regexp"
	"strings"
)

type tokenKind int

const (
	end         tokenKind = iota
	blank                 // white space or a comment
	name                  // add, %tid, $0
	dotted                // .f32, .shared::cta
	number                // 12, 0x1fU, 0f3F800000, 1.5e-3
	quoted                // "nounroll"
	punctuation           // an operator, or any other character
)

type token struct {
	kind         tokenKind
	text         string
	offset, line int
}

// patterns are tried in order. The last matches anything.
var patterns = [...]struct {
	kind    tokenKind
	pattern *regexp.Regexp
}{
	{blank, regexp.MustCompile(`^(\s+|//.*|/\*(?s:.*?)\*/)`)},
	{name, regexp.MustCompile(`^([A-Za-z_]|[%$][\w$])[\w$]*`)},
	{dotted, regexp.MustCompile(`^\.\w+(::\w+)*`)},
	{number, regexp.MustCompile(`^(\d+(\.\d*)?[eE][-+]?\d+|\d+\.\d*|\d\w*)`)},
	{quoted, regexp.MustCompile(`^"[^"\n]*"`)},
	{punctuation, regexp.MustCompile(`^(<<|>>|(?s:.))`)},
}

// A lexer cuts a text into tokens.
type lexer struct {
	text         string
	offset, line int
}

// next returns the next token that is not blank.
func (l *lexer) next() token {
	for {
		if t := l.cut(); t.kind != blank {
			return t
		}
	}
}

func (l *lexer) cut() token {
	t := token{kind: end, offset: l.offset, line: l.line}
	for _, p := range patterns {
		t.text = p.pattern.FindString(l.text[l.offset:])
		if t.text != "" {
			t.kind = p.kind
			break
		}
	}
	l.offset += len(t.text)
	l.line += strings.Count(t.text, "\n")
	return t
}
