package report

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/plugins"
)

// SuppressionUse says whether an entry of a suppressions file silenced anything.
type SuppressionUse struct {
	Entry string `json:"entry"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	Used  bool   `json:"used"`
}

// addUses goes by the entries' text, since the processes and shards of a run may have different paths to one file.
func (s *Summary) addUses(uses []SuppressionUse) {
	if len(uses) == 0 {
		return
	}
	indices := map[string]int{}
	for i, u := range s.Suppressions {
		indices[u.Entry] = i
	}
	for _, u := range uses {
		if i, known := indices[u.Entry]; known {
			s.Suppressions[i].Used = s.Suppressions[i].Used || u.Used
			continue
		}
		indices[u.Entry] = len(s.Suppressions)
		s.Suppressions = append(s.Suppressions, u)
	}
}

// unusedSuppressions lists first the entries for kernels that ran. A run that ended early proves none unused.
func (s Summary) unusedSuppressions() []SuppressionUse {
	if s.WasCutShort() {
		return nil
	}
	var stale, elsewhere []SuppressionUse
	for _, u := range s.Suppressions {
		switch {
		case u.Used:
		case u.appliesTo(s.Kernels):
			stale = append(stale, u)
		default:
			elsewhere = append(elsewhere, u)
		}
	}
	return append(stale, elsewhere...)
}

// suppression parses the entry. One that is damaged matches nothing.
func (u SuppressionUse) suppression() Suppression {
	words := strings.Fields(u.Entry)
	if len(words) == 0 {
		return Suppression{}
	}
	s, _ := parseSuppression(words)
	return s
}

func (u SuppressionUse) appliesTo(kernels []string) bool {
	s := u.suppression()
	return s.kernel == "*" || slices.ContainsFunc(kernels, s.matchesKernel)
}

// whyUnused returns what is likely to be misspelt, to follow "silenced nothing".
func (u SuppressionUse) whyUnused(kernels []string) string {
	s := u.suppression()
	if !slices.ContainsFunc(builtinKinds(), func(kind string) bool { return glob(s.kind, kind) }) {
		return fmt.Sprintf(": no built-in kind is named %q", s.kind)
	}
	if u.appliesTo(kernels) {
		return ""
	}
	var names []string
	for _, kernel := range kernels {
		names = append(names, withoutTemplate(kernel))
	}
	return fmt.Sprintf(": no kernel named %q ran%s", s.kernel, spell.Hint(s.kernel, names))
}

// AppendSuppressions adds entries to a file, or makes it, so that it silences every place of every
// finding. It returns how many it added.
func (r Report) AppendSuppressions(path string) (added int, err error) {
	known, err := ReadSuppressions(path)
	var out strings.Builder
	if errors.Is(err, fs.ErrNotExist) {
		out.WriteString("# Known findings, for oclsim --suppressions. Each line is KIND KERNEL PLACE.\n")
	} else if err != nil {
		return 0, err
	}
	for _, f := range Flatten(slices.Concat(r.Findings, r.omitted)) {
		if slices.ContainsFunc(known, func(s Suppression) bool { return s.matches(f) }) {
			continue
		}
		words := entryFor(f)
		s, err := parseSuppression(words)
		if err != nil {
			return 0, fmt.Errorf("cannot write a suppression for a finding of kind %q: %w", f.Kind, err)
		}
		known = append(known, s)
		added++
		fmt.Fprintf(&out, "%s  # %s\n", strings.Join(words, " "), usertext.Escape(f.Message))
	}
	return added, usertext.FileError("write", path, appendLines(path, out.String()))
}

// entryFor returns the words of the narrowest entry that matches f, also in another checkout or build.
func entryFor(f plugins.Finding) []string {
	kernel := withoutTemplate(strings.ReplaceAll(f.Kernel, " ", ""))
	words := []string{pattern(string(f.Kind)), pattern(cmp.Or(kernel, "*"))}
	at := placeOf(f)
	place := at.Function
	if at.File != "" {
		place = portableName(at.File)
	}
	if place == "" {
		return words
	}
	place = strings.ReplaceAll(pattern(place), ":", "*")
	if at.Line > 0 {
		place += fmt.Sprintf(":%d", at.Line)
	}
	return append(words, place)
}

// portableName leaves out of a file's name what is peculiar to one machine or one build: the
// folders outside the working directory, and the digest that names a program built from a string.
func portableName(file string) string {
	name := usertext.ShortPath(file)
	if filepath.IsAbs(name) || !strings.HasSuffix(file, name) {
		name = filepath.Base(file)
	}
	return withoutDigest(filepath.ToSlash(name))
}

// pattern puts * for each character that an entry cannot hold.
func pattern(text string) string {
	return strings.Map(func(r rune) rune {
		char := string(r)
		if strings.ContainsRune("#\\\uFFFD", r) || strings.TrimSpace(char) == "" || usertext.Escape(char) != char {
			return '*'
		}
		return r
	}, text)
}

// appendLines appends in one write, so that runs may share a file.
func appendLines(path, text string) error {
	if text == "" {
		return nil
	}
	old, err := os.ReadFile(path)
	if err == nil && len(old) > 0 {
		if slices.Contains(old, 0) {
			return errors.New("it is not UTF-8")
		}
		if old[len(old)-1] != '\n' {
			text = "\n" + text
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return cmp.Or(err, file.Close())
}
