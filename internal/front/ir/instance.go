package ir

import (
	"encoding/hex"
	"strings"
)

// InstanceSymbol names the variable that points to a template's kernel which was instantiated by name.
func InstanceSymbol(kernel string) string {
	return "__oclsim_instance_" + hex.EncodeToString([]byte(strings.ReplaceAll(kernel, " ", "")))
}

// Instance returns the kernel that was instantiated under a name, or nil.
func (m *Module) Instance(kernel string) *Function {
	symbol := InstanceSymbol(kernel)
	for _, g := range m.Globals {
		if g.Name == symbol && g.Init != nil {
			f, _ := WithoutCasts(g.Init).(*Function)
			return f
		}
	}
	return nil
}
