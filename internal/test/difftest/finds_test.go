package difftest

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim"
)

// These are the faults that generated kernels found, cut down.

// runBody runs IR in which %id is the global id and %slot points to data[id]. Nothing may be found.
func runBody(t *testing.T, body string, items int, data []uint64) {
	t.Helper()
	p, err := oclsim.Load(t.Context(), oclsim.String("find.ll", `declare i64 @_Z13get_global_idj(i32)
define spir_kernel void @k(ptr addrspace(1) %data) {
%id = call i64 @_Z13get_global_idj(i32 0)
%slot = getelementptr i64, ptr addrspace(1) %data, i64 %id
`+body+"\nret void\n}"))
	must(t, err)
	result, err := p.Run(t.Context(), oclsim.Launch{Global: oclsim.Size{items}}, oclsim.InOut(data))
	must(t, err)
	if len(result.Findings) > 0 {
		t.Error(result)
	}
}

// Materialising an affine operand must not overwrite a uniform one.
func TestUniformOperandBesideAffineOne(t *testing.T) {
	for base := range uint64(32) {
		data, want := make([]uint64, 8), make([]uint64, 8)
		for id := range uint64(8) {
			data[id], want[id] = id*id, id*id*31+id+base
		}
		runBody(t, fmt.Sprintf(`%%x = load i64, ptr addrspace(1) %%slot
%%product = mul i64 %%x, 31
%%affine = add i64 %%id, %d
%%sum = add i64 %%product, %%affine
store i64 %%sum, ptr addrspace(1) %%slot`, base), 8, data)
		if diff := cmp.Diff(want, data); diff != "" {
			t.Errorf("base %d: %s", base, diff)
		}
	}
}

// Without debug information, clang's padding looks like a member.
func TestExplicitPaddingMayBeUndefined(t *testing.T) {
	for members, findings := range map[string]int{"<4 x i32>, i32, [12 x i8]": 0, "<4 x i32>, i32, [3 x i32]": 1} {
		p, err := oclsim.Load(t.Context(), oclsim.String("find.ll", "%struct.S = type {"+members+`}
define spir_kernel void @k(%struct.S addrspace(1)* %out) {
%s = alloca %struct.S
%head = bitcast %struct.S* %s to [5 x i32]*
store [5 x i32] zeroinitializer, [5 x i32]* %head
%whole = load %struct.S, %struct.S* %s
store %struct.S %whole, %struct.S addrspace(1)* %out
ret void
}`))
		must(t, err)
		result, err := p.Run(t.Context(), oclsim.Launch{Global: oclsim.Size{1}}, oclsim.Out(make([]byte, 32)))
		must(t, err)
		if len(result.Findings) != findings {
			t.Errorf("{%s}: %v", members, result)
		}
	}
}

func TestIntegersOfOver128Bits(t *testing.T) {
	x, _ := new(big.Int).SetString("f123456789abcdef0fedcba987654321deadbeefcafef00d8000000000000001", 16)
	power := func(n uint) *big.Int { return new(big.Int).Lsh(big.NewInt(1), n) }
	signed := new(big.Int).Sub(x, power(256))
	for body, want := range map[string]*big.Int{
		"%y = shl i256 %x, 70":                                        new(big.Int).Lsh(x, 70),
		"%y = lshr i256 %x, 129":                                      new(big.Int).Rsh(x, 129),
		"%y = ashr i256 %x, 200":                                      new(big.Int).Rsh(signed, 200),
		"%y = xor i256 %x, -2":                                        new(big.Int).Xor(x, big.NewInt(-2)),
		"%t = trunc i256 %x to i136\n%y = zext i136 %t to i256":       new(big.Int).Mod(x, power(136)),
		"%t = trunc i256 %x to i64\n%y = sext i64 %t to i256":         big.NewInt(-1<<63 + 1),
		"%c = icmp ne i256 %x, 0\n%y = select i1 %c, i256 7, i256 %x": big.NewInt(7),
		"%t = trunc i256 %x to i192\n%v = bitcast i192 %t to <6 x i32>\n%e = extractelement <6 x i32> %v, i64 4\n%y = zext i32 %e to i256": big.NewInt(0x87654321),
		"%a = alloca i256\nstore i256 %x, ptr %a\n%v = load <16 x i16>, ptr %a\n%y = bitcast <16 x i16> %v to i256":                        x,
	} {
		limbs := func(n *big.Int) (words []uint64) {
			for i := range uint(4) {
				words = append(words, new(big.Int).Mod(new(big.Int).Rsh(n, 64*i), power(64)).Uint64())
			}
			return words
		}
		data := limbs(x)
		runBody(t, "%x = load i256, ptr addrspace(1) %data\n"+body+"\nstore i256 %y, ptr addrspace(1) %data", 1, data)
		if diff := cmp.Diff(limbs(want), data); diff != "" {
			t.Errorf("%s: %s", body, diff)
		}
	}
}
