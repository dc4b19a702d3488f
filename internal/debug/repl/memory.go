package repl

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/memory"
)

// The commands that show bytes.

const (
	defaultBytes = 64
	maxBytes     = 1 << 20
	bytesPerRow  = 16
)

func showMemory(space memory.Space) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		if arguments == "" {
			return r.showObjects(space)
		}
		f := r.selected()
		address, size, err := cutSize(f, arguments)
		if err != nil {
			return err
		}
		v, err := f.MemoryAt(space, evaluateAddress(f, address), size, defaultBytes)
		if err != nil {
			return err
		}
		return r.showBytes(v.Value, maxBytes)
	}
}

// cutSize parts ADDRESS [BYTES]. The last word is the size unless the whole is one expression; then the size is 0.
func cutSize(f *debugger.Frame, arguments string) (address string, size int64, err error) {
	words := strings.Fields(arguments)
	last := len(words) - 1
	if last < 1 || f.Evaluate(arguments).Err() == nil {
		return arguments, 0, nil
	}
	size, err = f.Evaluate(words[last]).Count()
	if err == nil && (size < 1 || size > maxBytes) {
		err = fmt.Errorf("from 1 to %d bytes can be shown", maxBytes)
	}
	return strings.Join(words[:last], " "), size, err
}

// evaluateAddress takes bare digits as hexadecimal, as Oclgrind does, unless they name a variable.
func evaluateAddress(f *debugger.Frame, address string) *debugger.Value {
	pointer := f.Evaluate(address)
	if _, err := strconv.ParseUint(address, 16, 64); err != nil {
		return pointer
	}
	if isVariable := pointer.Err() == nil && address[0] > '9'; isVariable {
		return pointer
	}
	return f.Evaluate("0x" + address)
}

func (r *REPL) showObjects(space memory.Space) error {
	objects := r.selected().Memory(space)
	if len(objects) == 0 {
		r.say("There is nothing in %s memory.", r.run.Launch().SpaceName(space))
	}
	for _, v := range objects {
		r.say("%s, %d bytes:", v.Name, v.Type.Size)
		if err := r.showBytes(v.Value, 4*defaultBytes); err != nil {
			r.say("  <%v>", err)
		}
	}
	return nil
}

func (r *REPL) showBytes(v *debugger.Value, most int64) error {
	data, undefined, address, err := v.Bytes(most)
	if err != nil {
		return err
	}
	for start := 0; start < len(data); start += bytesPerRow {
		row := fmt.Sprintf("  %#x:", address+uint64(start))
		if address == 0 {
			row = "  in a register:"
		}
		for i := start; i < min(start+bytesPerRow, len(data)); i++ {
			if undefined[i] != 0 {
				row += " ??"
			} else {
				row += fmt.Sprintf(" %02x", data[i])
			}
		}
		r.say("%s", row)
	}
	if v.Type.Size > most {
		r.say("  ...")
	}
	return nil
}
