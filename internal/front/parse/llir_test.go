package parse_test

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/llir/llvm/asm"
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/oclsim/oclsim/internal/front/ir"
)

func TestAgreesWithLLIR(t *testing.T) {
	const allocaBeforeAnyPointer = "define void @f() {\n%x = alloca i8\nstore i8 0, i8* %x\nret void\n}"
	for _, text := range []string{readFile(t, "testdata/everything.ll"), allocaBeforeAnyPointer} {
		if err := compareWithLLIR(t, text); err != nil {
			t.Error(err)
		}
	}
	t.Run("clang", func(t *testing.T) {
		compared := 0
		eachCompiled(t, "clang-14", []string{"-O0", "-O2"}, func(t *testing.T, _, text string) {
			if compareWithLLIR(t, text) == nil {
				compared++
			}
		})
		t.Logf("compared %d modules", compared)
		if compared == 0 {
			t.Error("llir parsed no module")
		}
	})
}

// compareWithLLIR has both parsers list a module, and returns an error only if llir cannot parse it.
func compareWithLLIR(t *testing.T, text string) error {
	theirs, err := asm.ParseString("test.ll", text)
	if err != nil {
		return err
	}
	if diff := cmp.Diff(listLLIR(theirs), list(mustParse(t, text))); diff != "" {
		t.Errorf("-llir +ours:\n%s", diff)
	}
	return nil
}

func list(m *ir.Module) (lines []string) {
	operand := func(v ir.Value) string {
		if _, ok := v.(*ir.InlineAsm); ok {
			return "asm"
		}
		return canonical(v.Type().String() + " " + ir.Operand(v))
	}
	for _, g := range m.Globals {
		lines = append(lines, operand(g))
		if g.Init != nil {
			lines = append(lines, operand(g.Init))
		}
	}
	for _, f := range m.Functions {
		lines = append(lines, operand(f))
		for _, b := range f.Blocks {
			for _, in := range b.Instrs {
				lines = append(lines, in.Op.String())
				if in.Result != "" {
					lines = append(lines, operand(in))
				}
				for _, arg := range in.Args {
					lines = append(lines, operand(arg))
				}
				for _, target := range in.Blocks {
					lines = append(lines, target.Name)
				}
			}
		}
	}
	return lines
}

func listLLIR(m *llir.Module) (lines []string) {
	operand := func(v value.Value) string {
		if _, ok := v.(*llir.InlineAsm); ok {
			return "asm"
		}
		return canonical(fmt.Sprint(v.Type(), " ", v.Ident()))
	}
	add := func(in interface {
		LLString() string
		Operands() []*value.Value
	}) {
		words := strings.Fields(strings.Replace(in.LLString(), "tail call", "call", 1))
		named := len(words) > 1 && words[1] == "="
		if named {
			words = words[2:]
		}
		lines = append(lines, words[0])
		if named {
			lines = append(lines, operand(in.(value.Value)))
		}
		operands := in.Operands()
		switch in := in.(type) {
		case *llir.InstShuffleVector:
			operands = operands[:2]
		case *llir.InstCall:
			operands = operands[:1+len(in.Args)]
		}
		var targets []string
		for _, v := range operands {
			if b, ok := (*v).(*llir.Block); ok {
				targets = append(targets, b.Ident()[1:])
			} else if (*v).Type().String() != "metadata" {
				lines = append(lines, operand(*v))
			}
		}
		lines = append(lines, targets...)
	}
	for _, g := range m.Globals {
		lines = append(lines, operand(g))
		if g.Init != nil {
			lines = append(lines, operand(g.Init))
		}
	}
	for _, f := range m.Funcs {
		lines = append(lines, operand(f))
		for _, b := range f.Blocks {
			for _, in := range b.Insts {
				add(in)
			}
			add(b.Term)
		}
	}
	return lines
}

var literal = regexp.MustCompile(`\b(i\d+|float|double) (-?\d[\w.+-]*|u0x\w+)`)

// canonical removes the differences in how the two print an operand, and two faults of llir's: it
// drops the address space of an alloca, and gives the flag of a cmpxchg eight bits.
func canonical(operand string) string {
	operand = strings.NewReplacer("poison", "undef", " inbounds", "", "(metadata)", "()",
		" addrspace(5)", "", ", i8 } %", ", i1 } %", `\\`, `\5C`).Replace(operand)
	return literal.ReplaceAllStringFunc(operand, func(typed string) string {
		name, text, _ := strings.Cut(typed, " ")
		if width, err := strconv.Atoi(name[1:]); err == nil {
			n, _ := new(big.Int).SetString(strings.TrimPrefix(text, "u"), 0)
			return fmt.Sprint(name, " ", n.Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(width))))
		}
		x, err := strconv.ParseFloat(text, 64)
		if bits, hexErr := strconv.ParseUint(text, 0, 64); err != nil && hexErr == nil {
			x = math.Float64frombits(bits)
		}
		if name == "float" {
			return fmt.Sprint(name, " ", float32(x))
		}
		return fmt.Sprint(name, " ", x)
	})
}
