package difftest

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const oneItem = "--global 1 -a zeros:1"

// kernelFile is k.ll, with a kernel that takes one buffer.
func kernelFile(body, rest string) files {
	return files{"k.ll": rest + "\n" + module(0, body+"\n%result = add i64 0, 0", "")}
}

func pipelineFile(launches string) files {
	f := kernelFile("", "")
	f["p.yaml"] = "version: 1\nprogram: k.ll\nlaunches: " + launches
	return f
}

func pngHeader(width, height uint32) string {
	chunk := binary.BigEndian.AppendUint32([]byte("IHDR"), width)
	chunk = binary.BigEndian.AppendUint32(chunk, height)
	chunk = append(chunk, 8, 6, 0, 0, 0) // 8 bits a sample, RGBA
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(binary.BigEndian.AppendUint32(bytes.Clone(chunk), crc32.ChecksumIEEE(chunk)))
}

// A breach is an input past one row of docs/limits.md.
type breach struct {
	row, figure string // the figure is in both the row and the refusal
	files       files
	huge        string // the name of a sparse file of 2 GiB
	args        string
}

func breaches() []breach {
	const step = "{global: 1, args: [zeros:1]}"
	printing := func(format string) files {
		return kernelFile("br label %again\nagain:\n%n = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format"+strings.Repeat(", i32 1", 20)+")\nbr label %again\nend:",
			"declare i32 @printf(ptr addrspace(2), ...)\n@format = addrspace(2) constant [200 x i8] c\""+format+strings.Repeat(`\00`, 200-len(format))+`"`)
	}
	image := files{"k.ll": "%opencl.image2d_ro_t = type opaque\ndefine spir_kernel void @k(%opencl.image2d_ro_t addrspace(1)* %p) {\nret void\n}", "x.png": pngHeader(1<<14, 1<<14)}
	return []breach{
		{"IR text", "256 MiB", nil, "k.ll", "k.ll " + oneItem},
		{"Source, bitcode or SPIR-V", "64 MiB", nil, "k.cl", "k.cl " + oneItem},
		{"A `.sim` file", "256 MiB", nil, "k.sim", "k.sim"},
		{"A pipeline", "4 MiB", nil, "p.yaml", "p.yaml"},
		{"A suppressions file", "16 MiB", kernelFile("", ""), "s.txt", "k.ll --suppressions s.txt " + oneItem},
		{"A PNG file", "1024 MiB", image, "y.png", "k.ll --global 1 -a y.png"},
		{"Pixels in a PNG", "67108864", image, "", "k.ll --global 1 -a x.png"},
		{"Launches in a pipeline", "16384", pipelineFile("[&s " + step + strings.Repeat(", *s", 16384) + "]"), "", "p.yaml"},
		{"Nesting of a pipeline's launches", "16", pipelineFile(strings.Repeat("[{launches: ", 20) + "[" + step + "]" + strings.Repeat("}]", 20)), "", "p.yaml"},
		{"Nesting of types and constants", "256", kernelFile("%x = alloca "+strings.Repeat("[1 x ", 100_000)+"i8"+strings.Repeat("]", 100_000), ""), "", "k.ll " + oneItem},
		{"A type", "4 GiB", kernelFile("%x = alloca [1073741825 x i32]", ""), "", "k.ll " + oneItem},
		{"Bits in an integer", "8192", kernelFile("%x = alloca i8193", ""), "", "k.ll " + oneItem},
		{"Elements of a vector", "1024", kernelFile("%x = alloca <1025 x i8>", ""), "", "k.ll " + oneItem},
		{"Scalars in one value", "65536", kernelFile("%x = load [65537 x i8], ptr null", ""), "", "k.ll " + oneItem},
		{"Operations in a function", "2000000", kernelFile(each(40, "%x# = load [65536 x i8], ptr null"), ""), "", "k.ll " + oneItem},
		{"Nesting of loops", "512", kernelFile("%x = alloca i64\n"+strings.ReplaceAll(nestedLoops(513), "@", ""), ""), "", "k.ll " + oneItem},
		{"A private or local variable", "256 MiB", kernelFile("%x = alloca [268435457 x i8]", ""), "", "k.ll " + oneItem},
		{"Private and local memory of a work-group", "512 MiB",
			kernelFile("%x = alloca [1000000 x i8]\n%p = getelementptr i8, ptr %x, i64 %v0\nstore i8 0, ptr %p", ""), "", "k.ll --global 1024 --local 1024 -a zeros:1"},
		{"Dynamic shared memory", "256 MiB", kernelFile("", ""), "", "k.ll --shared-mem 268435457 " + oneItem},
		{"A buffer or image", "16 GiB", kernelFile("", ""), "", "k.ll --global 1 -a long:zeros:2147483649"},
		{"Work-items in a group", "1024", kernelFile("", ""), "", "k.ll --global 1025 --local 1025 -a zeros:1"},
		{"Work-items in a launch", "1099511627776", kernelFile("", ""), "", "k.ll --global 2097152x1048576 --local 1024x1 -a zeros:1"},
		{"Work-groups in a launch", "4294967295", kernelFile("", ""), "", "k.ll --global 65536x65536 --local 1x1 -a zeros:1"},
		{"Work-items in a sub-group", "64", kernelFile("", ""), "", "k.ll --sub-group-size 128 " + oneItem},
		{"Depth of calls", "10000", kernelFile("call void @f()", "define void @f() {\ncall void @f()\nret void\n}"), "", "k.ll " + oneItem},
		{"Variables of recursive calls", "512 MiB", kernelFile("call void @f(i64 %v0)",
			"define void @f(i64 %i) {\n%x = alloca [1000000 x i8]\n%p = getelementptr i8, ptr %x, i64 %i\nstore i8 0, ptr %p\ncall void @f(i64 %i)\nret void\n}"), "", "k.ll --global 64 -a zeros:1"},
		{"A private or local variable", "256 MiB", kernelFile("%n = shl i64 %one, 40\n%x = alloca i8, i64 %n\nstore i8 0, ptr %x", ""), "", "k.ll " + oneItem},
		{"A width or precision of `printf`", "65536", printing("%65537d"), "", "k.ll " + oneItem},
		{"Output of one launch", "256 MiB", printing("%60000d"), "", "k.ll " + oneItem},
		{"Output of one `printf`", "1 MiB", printing(strings.Repeat("%65536d", 20)), "", "k.ll " + oneItem},
	}
}

func TestLimits(t *testing.T) {
	page, err := os.ReadFile("../../../docs/limits.md")
	must(t, err)
	for _, b := range breaches() {
		t.Run(b.row, func(t *testing.T) {
			row := regexp.MustCompile(`(?m)^\| ` + regexp.QuoteMeta(b.row) + `\W[^|]*\| ([^|]*)`).FindSubmatch(bytes.ReplaceAll(page, []byte(" |"), []byte("  |")))
			if row == nil || !strings.HasPrefix(strings.ReplaceAll(string(row[1]), ",", ""), b.figure+" ") {
				t.Errorf("the manual does not give %s: %q", b.figure, row)
			}
			folder := b.files.folder(t)
			if b.huge != "" {
				path := filepath.Join(folder, b.huge)
				must(t, os.WriteFile(path, nil, 0o666))
				must(t, os.Truncate(path, 2<<30))
			}
			c := newCommand(t, folder, strings.Fields("run "+b.args)...)
			c.Stdout = nil
			c.expect(t, 2, b.figure)
			if peak := peakMemory(c.ProcessState); peak > 200<<20 && b.row != "Variables of recursive calls" { // which is found by reaching it
				t.Errorf("the refusal took %d MiB", peak>>20)
			}
			t.Logf("%v of CPU, %d MiB: %.200s", c.ProcessState.UserTime()+c.ProcessState.SystemTime(), peakMemory(c.ProcessState)>>20, &c.stderr)
		})
	}
}

// Each of these describes something of size 2⁶⁰ in a few lines, and must not be expanded.
func TestSmallInputsThatDouble(t *testing.T) {
	for name, f := range map[string]files{
		"calls": kernelFile("br i1 %yes, label %end, label %call\ncall:\ncall void @f0(ptr addrspace(1) %out)\nbr label %end\nend:",
			each(60, "define void @f#(ptr addrspace(1) %p) {\ncall void @f^(ptr addrspace(1) %p)\ncall void @f^(ptr addrspace(1) %p)\nret void\n}")+
				"define void @f60(ptr addrspace(1) %p) {\nret void\n}"),
		"types": kernelFile("%x = alloca %t\n%y = alloca %t\ncall void @llvm.memcpy.p0.p0.i64(ptr %x, ptr %y, i64 4, i1 false)",
			"%s60 = type {}\n"+each(60, "%s# = type {%s^, %s^}")+"%t = type {%s0, i32}\ndeclare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)"),
		"offsets": kernelFile(each(60, "%v^ = add i64 %v#, %v#")+"%p = getelementptr i8, ptr addrspace(1) %out, i64 %v60\nstore i8 0, ptr addrspace(1) %p", ""),
	} {
		t.Run(name, func(t *testing.T) {
			c := newCommand(t, f.folder(t), strings.Fields("run k.ll "+oneItem)...)
			c.expect(t, 0, "no errors")
			t.Logf("%v of CPU, %d MiB", c.ProcessState.UserTime()+c.ProcessState.SystemTime(), peakMemory(c.ProcessState)>>20)
		})
	}
}
