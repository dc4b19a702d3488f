// Package usertext reads the text that users write, and shows it back to them safely.
package usertext

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the text of a file of at most limit bytes. The file is UTF-8, or UTF-16 with a
// byte-order mark, and may end its lines in any system's way: the result has only "\n".
func Read(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), nil
}

// ReadBytes returns the contents of a file of at most limit bytes.
func ReadBytes(path string, limit int64) ([]byte, error) {
	data, err := readLimited(path, limit)
	return data, FileError("read", path, err)
}

// FileError words a failure as "cannot read x.sim: no such file or directory". It passes nil through.
func FileError(verb, path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}

func readLimited(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() <= limit {
		// A pipe or device has no size, so the limit also applies while reading.
		data, err := io.ReadAll(io.LimitReader(file, limit+1))
		if int64(len(data)) <= limit {
			return data, err
		}
	}
	return nil, fmt.Errorf("it is past the limit of %d MiB", limit>>20)
}

// Escape writes as escape sequences what would steer a terminal or reorder a line: control characters other than
// tab, bidirectional overrides, and bytes that are not UTF-8.
func Escape(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == unicode.ReplacementChar && !strings.HasPrefix(text[i:], "\uFFFD"):
			fmt.Fprintf(&out, `\x%02x`, text[i])
		case r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Lines returns a text's lines, without their ends.
func Lines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

// EscapeLines is Escape for each line of a text. It ends the last line too.
func EscapeLines(text string) string {
	var out strings.Builder
	for _, line := range Lines(text) {
		out.WriteString(Escape(line) + "\n")
	}
	return out.String()
}

// Quote quotes a word for a message, shortened if it is long.
func Quote(word string) string { return strconv.Quote(Shorten(word, 60)) }

// Shorten cuts text that has more than the given number of bytes, and ends it with "...".
func Shorten(text string, longest int) string {
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}

// Count writes a number of things: "1 error", "2 errors".
func Count[N int | int64 | uint64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// ShellQuote returns a word as a shell must be given it.
func ShellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// ShellLine returns a command's words as a shell must be given them.
func ShellLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = ShellQuote(word)
	}
	return strings.Join(quoted, " ")
}
