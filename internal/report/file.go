package report

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
)

// CheckPath returns an error unless path names a report file that can be written.
func CheckPath(path string) error {
	if ext := strings.ToLower(filepath.Ext(path)); ext != ".json" && ext != ".sarif" && path != "/dev/stdout" {
		return fmt.Errorf("cannot tell the format of the report %s: end its name in .json or .sarif", path)
	}
	return atomicfile.Check(path)
}

// WriteFile writes SARIF to a file named .sarif or .sarif.json, and JSON to any other. SARIF
// names the version of oclsim.
func (r Report) WriteFile(path, version string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".json"), ".sarif") {
			return writeJSON(w, r.sarif(version))
		}
		return writeJSON(w, r)
	})
}

func writeJSON[T Report | sarifLog](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
