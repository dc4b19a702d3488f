package cc

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/front/clang"
	"github.com/oclsim/oclsim/internal/front/nvcc"
)

// dependencyFlags have a compiler write its rule to a file, if the command wants one.
func (b *build) dependencyFlags(rule string) []string {
	switch {
	case !b.Dependencies.Wanted:
		return nil
	case b.Dependencies.NoSystem:
		return []string{"-MMD", "-MF", rule, "-MT", "object"}
	}
	return []string{"-MD", "-MF", rule, "-MT", "object"}
}

// writeDependencies joins the compilers' rules for a source into the one that the user asked for.
func (b *build) writeDependencies(source string, rules []string) error {
	headers, err := b.readHeaders(source, rules)
	if err != nil {
		return err
	}
	escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$").Replace
	object := filepath.Join(b.OutputDir, stem(source)+".o")
	if b.Phase != nvcc.ListDependencies {
		object = cmp.Or(b.Output, object)
	}
	var rule strings.Builder
	rule.WriteString(cmp.Or(strings.Join(b.Dependencies.Targets, " "), escape(object)) + " : " + escape(source))
	for _, header := range headers {
		rule.WriteString(" \\\n    " + escape(header))
	}
	rule.WriteString("\n")
	if b.Dependencies.Phony {
		for _, header := range headers {
			rule.WriteString("\n" + escape(header) + ":\n")
		}
	}
	file := strings.TrimSuffix(object, filepath.Ext(object)) + ".d"
	if b.Phase == nvcc.ListDependencies {
		file = b.Output
	}
	file = cmp.Or(b.Dependencies.File, file)
	if file == "" || file == "-" {
		_, err := io.WriteString(b.stdout, rule.String())
		return err
	}
	return atomicfile.WriteBytes(file, []byte(rule.String()))
}

// readHeaders returns what a source includes. It leaves out the toolkit's headers, which never
// change, and whose absence would stop make once the cache is cleared.
func (b *build) readHeaders(source string, rules []string) ([]string, error) {
	var headers []string
	seen := map[string]bool{filepath.Clean(source): true}
	for _, rule := range rules {
		text, err := os.ReadFile(rule)
		if err != nil {
			return nil, err
		}
		for _, path := range clang.Prerequisites(string(text)) {
			clean := filepath.Clean(path)
			ours := strings.HasPrefix(clean, b.toolkit.Root) || strings.HasPrefix(clean, b.scratch)
			if !ours && !seen[clean] {
				headers = append(headers, path)
			}
			seen[clean] = true
		}
	}
	return headers, nil
}
