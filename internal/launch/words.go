package launch

import "strings"

// words splits text at white space and commas. A # starts a comment that runs to the line's end.
type words struct {
	rest string
	line int
}

func isSeparator(c byte) bool { return c <= ' ' || c == ',' }

// skip moves to the start of the next word, and reports whether there is one.
func (w *words) skip() bool {
	for w.rest != "" {
		switch c := w.rest[0]; {
		case c == '#':
			w.takeLine()
			continue
		case c == '\n':
			w.line++
		case !isSeparator(c):
			return true
		}
		w.rest = w.rest[1:]
	}
	return false
}

// next returns the next word, or "" at the end. Any of the bytes in stops also ends a word.
func (w *words) next(stops string) string {
	w.skip()
	n := 0
	for n < len(w.rest) && !endsWord(w.rest[n], stops) {
		n++
	}
	return w.take(n)
}

func endsWord(c byte, stops string) bool {
	return isSeparator(c) || c == '#' || stops != "" && strings.IndexByte(stops, c) >= 0
}

func (w *words) take(n int) string {
	taken := w.rest[:n]
	w.rest = w.rest[n:]
	return taken
}

// takeLine returns the rest of the line, and stays before its end.
func (w *words) takeLine() string {
	line, _, _ := strings.Cut(w.rest, "\n")
	return w.take(len(line))
}

func countWords(text string) (count int64) {
	for w := (words{rest: text}); w.next("") != ""; {
		count++
	}
	return count
}
