package cc

import (
	"strings"

	"github.com/oclsim/oclsim/internal/front/devicecode"
)

// restoreStatics gives back their names and linkage to the static variables of relocatable IR.
// Clang renames and exports one when it sees the host use it, and leaves the device's earlier uses
// with a declaration under the old name, which nothing defines.
func restoreStatics(text string) string {
	var replacements []string
	lines := map[string]string{} // of each variable
	for line := range strings.Lines(text) {
		if name, _, found := strings.Cut(line, " = "); found && strings.HasPrefix(name, "@") {
			lines[name] = line
		}
	}
	for name := range lines {
		original := devicecode.RegisteredName(name)
		if original == name {
			continue
		}
		replacements = append(replacements, "\n"+name+" = ", "\n"+original+" = internal ", name, original)
		if declaration, ok := lines[original]; ok {
			replacements = append(replacements, "\n"+strings.TrimSuffix(declaration, "\n"), "")
		}
	}
	if replacements == nil {
		return text
	}
	return strings.NewReplacer(replacements...).Replace(text)
}
