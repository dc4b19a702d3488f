package lanes

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// drawSource lets rapid choose a seed: drawing every lane through it would take far longer.
func drawSource(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
}

// The flavours of value. Some loops have a path of their own for columns of small ones.
const (
	anyBits = iota
	edgeInteger
	edgeFloat
	smallInteger
	smallFloat
	mixed
)

func randomValue(r *rand.Rand, class Class, flavour int) uint64 {
	float := func(x float64) uint64 {
		return choose(class == W64, math.Float64bits(x), uint64(math.Float32bits(float32(x))))
	}
	sign, nudge := r.IntN(2)*2-1, uint64(r.IntN(3)-1)
	v := r.Uint64()
	switch flavour {
	case edgeInteger:
		v = (1<<r.IntN(65)|r.Uint64N(2)<<r.IntN(64))*uint64(sign) + nudge
	case edgeFloat:
		edges := []float64{0, 0.5, 1, 1.5, 2.5, 0x1p-24, 0x1p-25, 65504, 65520, 0x1p23, 0x1p31, 0x1p31 - 1, 0x1p32,
			0x1p32 - 1, 0x1p51, 0x1p52, 0x1p63, 0x1p64, 0x1p-126, 0x1p-1022, math.Inf(1), math.NaN()}
		v = float(float64(sign)*edges[r.IntN(len(edges))]) + nudge
	case smallInteger:
		v >>= 12 + r.IntN(53)
	case smallFloat:
		v = float(math.Ldexp(r.Float64()*float64(sign), r.IntN(80)-28))
	case mixed:
		return randomValue(r, class, r.IntN(mixed))
	}
	return v & class.Mask()
}

// column has a spare chunk, so that a loop which runs too far is caught.
type column struct {
	class Class
	words []uint64
}

func newColumn(class Class, chunks int, value func(lane int) uint64) column {
	c := column{class, make([]uint64, (chunks+1)*Chunk)}
	for lane := range len(c.words) {
		word, shift := c.locate(lane)
		*word |= value(lane) & class.Mask() << shift
	}
	return c
}

func (c column) locate(lane int) (word *uint64, shift int) {
	bit := lane * int(c.class.ChunkBytes()) * 8 / Chunk
	return &c.words[bit/64], bit % 64
}

func (c column) at(lane int) uint64 {
	word, shift := c.locate(lane)
	return *word >> shift & c.class.Mask()
}

func (c column) pointer() unsafe.Pointer { return unsafe.Pointer(&c.words[0]) }

func TestLoopsAgreeWithScalar(t *testing.T) {
	for op := range NumOps {
		t.Run(Infos[op].Name, rapid.MakeCheck(func(t *rapid.T) {
			for _, loop := range []Loop{portable[op], Loops[op], Loops[op]} {
				checkLoop(t, op, loop)
			}
		}))
	}
}

func checkLoop(t *rapid.T, op Op, loop Loop) {
	info, r := &Infos[op], drawSource(t)
	x, flavour := Args{Chunks: 1 + r.IntN(3)}, r.IntN(mixed+2)
	dst := newColumn(info.Result, x.Chunks, func(int) uint64 { return r.Uint64() })
	var src [3]column
	for i, class := range info.Operands {
		uniform, same := r.IntN(3) == 0, randomValue(r, class, min(flavour, mixed))
		src[i] = newColumn(class, x.Chunks, func(lane int) uint64 {
			switch {
			case uniform:
				return same
			case i > 0 && r.IntN(8) == 0:
				return src[0].at(lane)
			}
			return randomValue(r, class, min(flavour, mixed))
		})
		x.Src[i] = src[i].pointer()
		if !uniform {
			x.Step[i] = class.ChunkBytes()
			if class == info.Result && r.IntN(4) == 0 {
				dst = src[i]
			}
		}
	}
	want := newColumn(info.Result, x.Chunks, func(lane int) uint64 {
		if lane >= x.Chunks*Chunk {
			return dst.at(lane)
		}
		return Scalar(op, src[0].at(lane), src[1].at(lane), src[2].at(lane))
	})
	x.Dst = dst.pointer()
	loop(&x)
	for lane := range want.words {
		if dst.at(lane) != want.at(lane) {
			t.Fatalf("lane %d of %#x, %#x, %#x (steps %v) = %#x, want %#x",
				lane, src[0].at(lane), src[1].at(lane), src[2].at(lane), x.Step, dst.at(lane), want.at(lane))
		}
	}
}

func TestFMA32RoundsOnce(t *testing.T) {
	exact := func(x float32) *big.Float { return big.NewFloat(float64(x)).SetPrec(600) }
	r := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		// Short factors put the product on a tie, where an addend far below it decides.
		factor := func() float32 {
			return float32(math.Ldexp(float64(r.Int32N(1<<[]int{12, 13, 24}[r.IntN(3)])|1), r.IntN(120)-95))
		}
		a, b := factor(), factor()
		c := float32(math.Ldexp(float64(a)*float64(b)*(r.Float64()-0.5), 45-r.IntN(140)))
		if math.IsInf(float64(c), 0) {
			continue
		}
		sum := exact(a)
		want, _ := sum.Add(sum.Mul(sum, exact(b)), exact(c)).Float32()
		if got := fma32(a, b, c); got != want {
			t.Fatalf("fma32(%x, %x, %x) = %x, want %x", a, b, c, got, want)
		}
	}
}

const benchmarkChunks = 8

func reportPerLane(b *testing.B) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*benchmarkChunks*Chunk), "ns/lane")
}

func BenchmarkLoops(b *testing.B) {
	for op, info := range Infos {
		r := rand.New(rand.NewPCG(1, 2))
		x := Args{Chunks: benchmarkChunks, Dst: newColumn(W64, benchmarkChunks, func(int) uint64 { return 0 }).pointer()}
		for i, class := range info.Operands {
			// These are ordinary both as floats and, if they have 32 bits, as integers.
			x.Src[i] = newColumn(class, x.Chunks, func(int) uint64 {
				switch value := 4 * r.Float64(); {
				case class != W64:
					return uint64(math.Float32bits(float32(value)))
				case info.Name[0] == 'F' || Op(op) >= ExpF32:
					return math.Float64bits(value)
				}
				return r.Uint64N(1 << 40)
			}).pointer()
			x.Step[i] = class.ChunkBytes()
		}
		measure := func(name string) {
			for i, loop := range []Loop{portable[op], Loops[op]} {
				b.Run(fmt.Sprint(name, "/", [...]string{"portable", "best"}[i]), func(b *testing.B) {
					for b.Loop() {
						loop(&x)
					}
					reportPerLane(b)
				})
			}
		}
		measure(info.Name)
		if info.Costly {
			x.Step[1] = 0
			x.Src[1] = newColumn(info.Operands[1], 1, func(int) uint64 { return 100 }).pointer()
			measure(info.Name + "ByUniform")
		}
	}
}
