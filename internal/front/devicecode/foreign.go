package devicecode

import (
	"debug/elf"
	"io"
	"os"
)

// ForeignCompiler returns "nvcc" or "hipcc" if the program at path holds device code that the
// vendor's compiler made, and "" for any other file.
func ForeignCompiler(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Mode()&0o111 == 0 {
		return ""
	}
	file, err := elf.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // only read
	for name, compiler := range map[string]string{".nv_fatbin": "nvcc", ".hip_fatbin": "hipcc"} {
		section := file.Section(name)
		if section == nil {
			continue
		}
		header := make([]byte, HeaderSize)
		_, err := io.ReadFull(section.Open(), header)
		if _, ours := Size(header); err == nil && !ours {
			return compiler
		}
	}
	return ""
}
