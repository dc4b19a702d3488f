package repl

import (
	"path/filepath"
	"slices"
	"strings"
)

// complete offers the words that may end the text before the cursor.
func (r *REPL) complete(line string, cursor int) (head string, words []string, tail string) {
	runes := []rune(line)
	before, tail := string(runes[:cursor]), string(runes[cursor:])
	name, _ := splitCommand(strings.TrimSpace(before))
	start := len(before) - len(strings.TrimLeft(before, " \t"))
	if strings.TrimLeft(before, " \t") == name {
		words = commandNames(r, "")
	} else if c, err := findCommand(name); err == nil && c.complete != nil {
		start = wordStart(before)
		words = c.complete(r, before[start:])
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, before[start:]) })
	slices.Sort(words)
	return before[:start], slices.Compact(words), tail
}

// wordStart returns where the name that text ends in starts, with any subscripts and members: a[i + 1].b
func wordStart(text string) int {
	open := 0
	for i := len(text) - 1; i >= 0; i-- {
		switch c := text[i]; {
		case c == ']':
			open++
		case c == '[' && open > 0:
			open--
		case open == 0 && strings.IndexByte(" \t([,+-*/&|<>=!?", c) >= 0:
			return i + 1
		}
	}
	return len(text)
}

// variableNames offers variables or, after a dot, members.
func variableNames(r *REPL, word string) (names []string) {
	f := r.selected()
	if dot := strings.LastIndexByte(word, '.'); dot > 0 && word[0] != '%' {
		for _, field := range f.Evaluate(word[:dot]).Type.Fields {
			names = append(names, word[:dot+1]+field.Name)
		}
		return names
	}
	return slices.DeleteFunc(f.Names(), func(name string) bool { return word == "" && name[0] == '%' })
}

func locationNames(r *REPL, word string) []string {
	names, files := r.run.Names()
	for _, file := range files {
		names = append(names, filepath.Base(file)+":")
	}
	return append(names, variableNames(r, word)...)
}
