package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Text renders reports for people, in the form that editors and CI logs know from compilers.
type Text struct {
	Color bool
}

// IsTerminal reports whether w is a terminal that understands escape sequences.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// TextFor returns the style that suits w: colour on a terminal, unless NO_COLOR is set.
func TextFor(w io.Writer) Text { return Text{Color: os.Getenv("NO_COLOR") == "" && IsTerminal(w)} }

// Select Graphic Rendition codes.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	cyan   = "1;36"
)

func (t Text) paint(code, text string) string {
	text = usertext.Escape(text)
	if !t.Color {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Report returns the findings, where a stopped run was, and the summary line.
func (t Text) Report(r Report) string {
	var out strings.Builder
	for _, f := range r.Findings {
		out.WriteString(t.Finding(f) + "\n")
	}
	for _, l := range r.Summary.StoppedAt {
		t.note(&out, l, "the run was stopped here")
	}
	if len(r.Summary.StoppedAt) > 0 {
		out.WriteByte('\n')
	}
	return out.String() + t.Summary(r)
}

// Summary returns the line that closes a report.
func (t Text) Summary(r Report) string {
	color := green
	if r.Errors() > 0 {
		color = red
	} else if !r.Summary.Complete {
		color = yellow
	}
	rest := r.Summary.scope() + r.Summary.caveats() + r.unreachedCaveat()
	return fmt.Sprintf("oclsim: %s %s\n", t.paint(color, r.verdict()), usertext.Escape(rest))
}

// Finding returns the lines that describe one finding.
func (t Text) Finding(f plugins.Finding) string {
	var out strings.Builder
	var first plugins.Location
	var rest []plugins.Location
	if len(f.Locations) > 0 {
		first, rest = f.Locations[0], f.Locations[1:]
	}
	fmt.Fprintf(&out, "%s %s %s [%s]\n", t.paint(bold, Position(first.Place)+":"), t.paint(red, "error:"),
		t.paint(bold, f.Message), usertext.Escape(string(f.Kind)))
	t.excerpt(&out, first, red)
	t.backtrace(&out, rest, plugins.Caller)
	otherCallers := rest
	for _, l := range rest {
		switch {
		case l.Role == plugins.Caller, l.Role == plugins.OtherCaller:
		case l.Role == plugins.Declaration && l.Message == "" && f.Object != "": // the object line covers it
		default:
			t.note(&out, l, roleMessage(l))
			if l.Role == plugins.Other {
				t.backtrace(&out, otherCallers, plugins.OtherCaller)
				otherCallers = nil
			}
		}
	}
	for _, detail := range details(f) {
		fmt.Fprintf(&out, "  %s %s\n", t.paint(bold, fmt.Sprintf("%-7s", detail.name+":")), usertext.Escape(detail.text))
	}
	return out.String()
}

// Position formats a place as "file:line:column", leaving out what is not known.
func Position(p program.Place) string {
	p.Instruction = "" // the excerpt shows it
	return cmp.Or(p.String(), "oclsim")
}

func (t Text) note(out *strings.Builder, l plugins.Location, fallback string) {
	message := usertext.Escape(cmp.Or(l.Message, fallback))
	fmt.Fprintf(out, "%s %s %s\n", t.paint(bold, Position(l.Place)+":"), t.paint(cyan, "note:"), message)
	t.excerpt(out, l, cyan)
}

// maxFrames keeps deep recursion from burying a finding.
const maxFrames = 10

func (t Text) backtrace(out *strings.Builder, locations []plugins.Location, role plugins.Role) {
	var frames []plugins.Location
	for _, l := range locations {
		if l.Role == role {
			frames = append(frames, l)
		}
	}
	for i, l := range frames {
		if i < maxFrames-1 || i == len(frames)-1 {
			t.note(out, l, roleMessage(l))
		} else if i == maxFrames-1 {
			fmt.Fprintf(out, "  ... %s\n", usertext.Count(len(frames)-maxFrames, "more call"))
		}
	}
}

// roleMessage heads a note that has no message of its own.
func roleMessage(l plugins.Location) string {
	switch l.Role {
	case plugins.Caller, plugins.OtherCaller:
		return "called from " + cmp.Or(l.Function, "here")
	case plugins.Origin:
		return "the value comes from here"
	case plugins.Declaration:
		return "declared here"
	}
	return "also here"
}

type detail struct{ name, text string }

func details(f plugins.Finding) []detail {
	var list []detail
	for _, d := range []detail{{"object", f.Object}, {"seen", seen(f)}, {"hint", f.Hint}} {
		if d.text != "" {
			list = append(list, d)
		}
	}
	return list
}

// seen says how widespread a repeated finding is.
func seen(f plugins.Finding) string {
	if f.Count <= 1 {
		return ""
	}
	text := fmt.Sprintf("%d times", f.Count)
	if f.AtLeast {
		text = "at least " + text
	}
	if f.Groups > 0 && f.OfGroups > 0 && f.Dialect != program.C {
		text += fmt.Sprintf(" in %d of %s", f.Groups, usertext.Count(f.OfGroups, groupWord(f.Dialect)))
	}
	if f.Elements != "" {
		text += ", on " + f.Elements
	}
	return text + "; the first is shown"
}
