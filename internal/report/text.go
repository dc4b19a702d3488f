package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/program"
)

// Text renders reports for people, in the form that editors and CI logs know from compilers.
type Text struct {
	Color bool
	// Shown holds the findings that were printed during the run. Report gives only what it has learnt of them since.
	Shown []plugins.Finding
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
	shown := pairShown(t.Shown, r.Findings)
	for i, f := range r.Findings {
		if early, ok := shown[i]; ok {
			t.update(&out, early, f)
		} else {
			out.WriteString(t.Finding(f) + "\n")
		}
	}
	for _, l := range r.Summary.StoppedAt {
		t.note(&out, l, "the run was stopped here")
	}
	if len(r.Summary.StoppedAt) > 0 {
		out.WriteByte('\n')
	}
	t.unused(&out, r.Summary)
	return out.String() + t.Summary(r)
}

// update writes what is known of a finding beyond what was printed early, if there is anything.
func (t Text) update(out *strings.Builder, early, final plugins.Finding) {
	each := Flatten([]plugins.Finding{final})
	at := max(slices.IndexFunc(each, func(f plugins.Finding) bool { return sameAccesses(f, early) }), 0)
	final = each[at]
	final.Also = slices.Delete(each, at, at+1)
	printed := details(early)
	news := slices.DeleteFunc(details(final), func(d detail) bool { return slices.Contains(printed, d) })
	if len(news) == 0 {
		return
	}
	t.note(out, plugins.Location{Place: placeOf(early)}, fmt.Sprintf("more on the %s finding above", early.Kind))
	t.details(out, news)
	out.WriteByte('\n')
}

// maxListed keeps a long list of places or entries from burying the rest. The JSON report has them all.
const maxListed = 10

// unused warns of the suppressions that silenced nothing.
func (t Text) unused(out *strings.Builder, s Summary) {
	unused := s.unusedSuppressions()
	for _, u := range unused[:min(len(unused), maxListed)] {
		where := Position(program.Place{File: u.File, Line: u.Line})
		message := fmt.Sprintf("%s silenced nothing%s", usertext.Quote(u.Entry), u.whyUnused(s.Kernels))
		fmt.Fprintf(out, "%s %s %s\n", t.paint(bold, where+":"), t.paint(yellow, "warning:"), usertext.Escape(message))
	}
	if len(unused) > maxListed {
		fmt.Fprintf(out, "  ... %s\n", usertext.Count(len(unused)-maxListed, "more unused suppression"))
	}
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
	t.details(&out, details(f))
	return out.String()
}

func (t Text) details(out *strings.Builder, list []detail) {
	for _, d := range list {
		fmt.Fprintf(out, "  %s %s\n", t.paint(bold, fmt.Sprintf("%-7s", d.name+":")), usertext.Escape(d.text))
	}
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
	list := []detail{{"kernel", unnamedKernel(f)}, {"object", f.Object}, {"seen", seen(f)}}
	for _, other := range f.Also[:min(len(f.Also), maxListed)] {
		list = append(list, detail{"also", otherPlace(other, f.Kernel)})
	}
	if len(f.Also) > maxListed {
		list = append(list, detail{"also", "at " + usertext.Count(len(f.Also)-maxListed, "more place")})
	}
	list = append(list, detail{"hint", f.Hint})
	return slices.DeleteFunc(list, func(d detail) bool { return d.text == "" })
}

// unnamedKernel returns a finding's kernel, unless its message or object already names that.
func unnamedKernel(f plugins.Finding) string {
	words := strings.ReplaceAll(f.Message+" "+f.Object+" ", ",", " ")
	name := strings.ReplaceAll(f.Kernel, ",", " ")
	isHostCode := f.Dialect == program.C && f.Kernel == "main"
	if isHostCode || strings.Contains(words, "kernel "+name+" ") {
		return ""
	}
	return f.Kernel
}

// otherPlace describes one of a finding's Also: "k.cl:7:12 with line 3 in kernel scan, 8 times".
func otherPlace(f plugins.Finding, mainKernel string) string {
	text := f.Message
	if len(f.Locations) > 0 {
		text = Position(placeOf(f))
	}
	if other, ok := otherAccess(f); ok && other.File == placeOf(f).File && other.Line > 0 {
		text += fmt.Sprintf(" with line %d", other.Line)
	} else if ok {
		text += " with " + Position(other)
	}
	if i := slices.IndexFunc(f.Locations, func(l plugins.Location) bool { return l.Role == plugins.Caller }); i >= 0 {
		text += ", called from " + Position(f.Locations[i].Place)
	}
	if f.Kernel != mainKernel && f.Kernel != "" {
		text += " in kernel " + f.Kernel
	}
	if f.Count > 1 {
		text += ", " + times(f)
	}
	return text
}

func times(f plugins.Finding) string {
	if f.AtLeast {
		return fmt.Sprintf("at least %d times", f.Count)
	}
	return fmt.Sprintf("%d times", f.Count)
}

// seen says how widespread a repeated finding is.
func seen(f plugins.Finding) string {
	if f.Count <= 1 {
		return ""
	}
	text := times(f)
	if f.Groups > 0 && f.OfGroups > 0 && f.Dialect != program.C {
		text += fmt.Sprintf(" in %d of %s", f.Groups, usertext.Count(f.OfGroups, f.Dialect.Words("group")))
	}
	if f.Elements != "" {
		text += ", on " + f.Elements
	}
	return text + "; the first is shown"
}
