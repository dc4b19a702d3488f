package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
)

// Suppression silences the findings that match all its parts. In a pattern, * stands for any text.
type Suppression struct {
	kind, kernel, file string
	firstLine, endLine int // both 0 for any line
	use                SuppressionUse
}

const maxSuppressionsSize = 16 << 20

// ReadSuppressions reads a file of lines "KIND [KERNEL [FILE[:LINE[-LINE]]]]".
func ReadSuppressions(path string) ([]Suppression, error) {
	text, err := usertext.Read(path, maxSuppressionsSize)
	if err != nil {
		return nil, err
	}
	var list []Suppression
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			s, err := parseSuppression(words)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
			}
			s.use = SuppressionUse{Entry: strings.Join(words, " "), File: path, Line: i + 1}
			list = append(list, s)
		}
	}
	return list, nil
}

func parseSuppression(words []string) (Suppression, error) {
	s := Suppression{kind: strings.ToLower(words[0]), kernel: "*", file: "*"}
	if strings.Trim(s.kind, "abcdefghijklmnopqrstuvwxyz0123456789-_*") != "" {
		return s, fmt.Errorf("%s is not a kind; write KIND KERNEL FILE:LINE, with spaces between them", usertext.Quote(words[0]))
	}
	// Plugins may add kinds, so only a near miss of a built-in one is taken for a mistake.
	if hint := spell.Hint(s.kind, builtinKinds()); hint != "" && !strings.Contains(s.kind, "*") {
		return s, fmt.Errorf("no kind is named %q%s", s.kind, hint)
	}
	if len(words) > 1 {
		s.kernel = words[1]
	}
	if len(words) < 3 {
		return s, nil
	}
	s.file = strings.ReplaceAll(strings.Join(words[2:], " "), `\`, "/")
	if colon := strings.LastIndexByte(s.file, ':'); colon >= 0 && !strings.Contains(s.file[colon:], "/") {
		lines := s.file[colon+1:]
		first, last, isSpan := strings.Cut(lines, "-")
		if !isSpan {
			last = first
		}
		from, _ := strconv.Atoi(first)
		to, _ := strconv.Atoi(last)
		if from < 1 || to < from {
			return s, fmt.Errorf("%s is not a line or a span of lines, such as 12 or 12-20", usertext.Quote(lines))
		}
		s.file = s.file[:colon]
		s.firstLine, s.endLine = from, to+1
	}
	return s, nil
}

func (s Suppression) matches(f plugins.Finding) bool {
	if !glob(s.kind, string(f.Kind)) || !s.matchesKernel(f.Kernel) {
		return false
	}
	anywhere := s.file == "*" && s.endLine == 0
	return anywhere || slices.ContainsFunc(f.Locations, s.matchesLocation)
}

// matchesKernel takes a template's instance with or without its arguments.
func (s Suppression) matchesKernel(name string) bool {
	name = strings.ReplaceAll(name, " ", "")
	return glob(s.kernel, name) || glob(s.kernel, withoutTemplate(name))
}

func withoutTemplate(kernel string) string {
	name, _, _ := strings.Cut(kernel, "<")
	return name
}

func (s Suppression) matchesLocation(l plugins.Location) bool {
	file := cmp.Or(filepath.ToSlash(l.File), l.Function) // a host's call may have only its name
	inFile := glob(s.file, file) || glob("*/"+s.file, file)
	inLines := s.endLine == 0 || l.Line >= s.firstLine && l.Line < s.endLine
	return inFile && inLines
}

// glob differs from path.Match in that * crosses slashes, and nothing else is special.
func glob(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 || !ok {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		_, rest, ok = strings.Cut(rest, part)
		if !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
