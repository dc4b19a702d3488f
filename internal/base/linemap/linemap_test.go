package linemap

import (
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/base/usertext"
)

const (
	preamble = "void other() {\n  wrong();\n}\n"
	kernel   = "void k() {\n  right();\n}\n"
)

func TestLine(t *testing.T) {
	const right = "  right();"
	cases := []struct {
		name  string
		texts []Text
		file  string // where the compiler puts k
		line  int
		want  string // k's second line
	}{
		{"number", []Text{{"a", preamble + "#line 1\n" + kernel}}, "a", 1, right},
		{"name", []Text{{"a", preamble + " # line 7 \"b\" // why\n" + kernel}}, "b", 7, right},
		{"marker", []Text{{"a", preamble + "# 1 \"a\" 2\n" + kernel}}, "a", 1, right},
		{"digraph and splice", []Text{{"a", preamble + "%:line \\\n 1\n" + kernel}}, "a", 1, right},
		{"escaped name", []Text{{"a", `#line 1 "c:\\b"` + "\n" + kernel}}, `c:\b`, 1, right},
		{"several", []Text{{"a", "#line 1 \"b\"\n" + preamble + "#line 1\n" + kernel + "#line 1\n" + preamble}}, "b", 1, right},
		{"before the directive", []Text{{"a", kernel + "#line 1\n" + preamble}}, "a", 1, right},
		{"carriage returns", []Text{{"a", strings.ReplaceAll(preamble+"#line 1\n"+kernel, "\n", "\r\n")}}, "a", 1, right},
		{"in a header", []Text{{"a", preamble}, {"h", "#line 1 \"a\"\n" + kernel}}, "a", 1, right},
		{"embedded twice", []Text{{"b", preamble + "#line 1 \"b\"\n" + kernel}, {"a", preamble + "#line 1 \"b\"\n" + kernel}}, "b", 1, right},
		{"skipped", []Text{{"a", "#if 0\n#line 3\n#endif\n" + kernel}}, "a", 4, right},
		{"not skipped", []Text{{"a", "#ifdef A\n#line 50\n#else\n#line 3\n#endif\n" + kernel}}, "a", 4, right},
		{"in a comment", []Text{{"a", "/*\n#line 5\n*/\n" + kernel + "#line 90\n"}}, "a", 4, right},
		{"in a string", []Text{{"a", "s = R\"(\n#line 5\n)\";\n" + kernel + "#line 90\n"}}, "a", 4, right},
		{"own number", []Text{{"a", "\n#line __LINE__ \"b\"\n" + kernel}}, "b", 2, right},
		{"template", []Text{{"a", "#line 1 \"b\"\n" + kernel}, {"b", "void k() {\n  $call;\n}\n"}}, "b", 1, "  $call;"},
		{"unrelated file", []Text{{"a", "#line 1 \"b\"\n" + kernel}, {"b", preamble}}, "b", 1, right},
		{"macro as number", []Text{{"a", preamble + "#line FIRST\n" + kernel}}, "a", 1, ""},
		{"macro as function", []Text{{"a", preamble + "#line 1\nvoid NAME() {\n  right();\n}\n"}}, "a", 1, ""},
		{"told apart by column", []Text{{"a", "//\nint wrong;\n#line 1\nvoid NAME() {\n  right();\n}\n"}}, "a", 1, right},
		{"twice in a function", []Text{{"a", "void k() {\n  wrong();\n#line 2\n  right();\n}\n"}}, "a", 1, ""},
	}
	for _, c := range cases {
		m := New(c.texts, []Place{{File: c.file, Line: c.line, Function: "k<int>"}}, func(name string) string { return name })
		place := Place{File: c.file, Line: c.line + 1, Column: 3, Function: "lib::k<int>"}
		if got := m.Line(place); got != c.want || !m.Affects(c.file) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		content, ok := m.Around(place)
		if ok != (c.want != "") || ok && usertext.Lines(content)[c.line] != c.want {
			t.Errorf("%s: the text around it is %q", c.name, content)
		}
	}
}

func TestHugeNumberMakesNoHugeText(t *testing.T) {
	m := New([]Text{{"a", "#line 2000000000\n" + kernel}}, nil, nil)
	place := Place{File: "a", Line: 2000000001}
	if content, _ := m.Around(place); content != "" || m.Line(place) != "  right();" {
		t.Errorf("got %q, in a text of %d bytes", m.Line(place), len(content))
	}
}

func FuzzAnyTextIsSafe(f *testing.F) {
	f.Add(preamble+"#if A\n#line 1 \"b\"\n#else\n/* x\r\n*/ #line \\\r\n3\n#endif\n"+kernel, 2, 3)
	f.Add("// a\r\n#line 1 /*\r\n\r*/\n\"\r", 1, 1)
	f.Fuzz(func(t *testing.T, content string, line, column int) {
		m := New([]Text{{"a", content}}, []Place{{File: "a", Line: 1, Function: "k"}}, func(name string) string { return name })
		place := Place{File: "a", Line: line, Column: column, Function: "k"}
		m.Around(place)
		if got := m.Line(place); !strings.Contains(content, got) {
			t.Errorf("%q is no line of the text", got)
		}
		if m.Affects("a") && !MayRenumber(content) {
			t.Error("the quick test misses a directive")
		}
	})
}
