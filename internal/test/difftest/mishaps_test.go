//go:build unix

package difftest

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
)

const fillSource = "kernel void fill(global int *out) {\n\tout[get_global_id(0)] = 7;\n}\n"

// wantOnly checks that a folder holds just these files, apart from the cache.
func wantOnly(t *testing.T, folder string, want files) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	for _, entry := range entries {
		if _, known := want[entry.Name()]; !known && entry.Name() != "cache" {
			t.Errorf("%s was left behind", entry.Name())
		}
	}
	for name, text := range want {
		if data, err := os.ReadFile(filepath.Join(folder, name)); err != nil || string(data) != text {
			t.Errorf("%s is now %.40q, %v", name, data, err)
		}
	}
}

// onFullDisk makes every write to a file fail.
func (c *command) onFullDisk(t *testing.T) *command {
	c.Args = append([]string{"sh", "-c", `trap "" XFSZ; ulimit -f 0; exec "$@"`, "sh"}, c.Args...)
	c.Path = testenv.Tool(t, "sh")
	return c
}

func TestFullDisk(t *testing.T) {
	for _, flag := range []string{"--save 0=old.npy", "--report old.json", "--log old.txt", "--profile=old.html", "--coverage=old.info"} {
		name := "old" + filepath.Ext(flag)
		t.Run(name, func(t *testing.T) {
			f := kernelFile("", "")
			f[name] = "precious"
			folder := f.folder(t)
			newCommand(t, folder, strings.Fields("run k.ll "+oneItem+" "+flag)...).onFullDisk(t).expect(t, 2, "cannot write "+name)
			wantOnly(t, folder, f)
		})
	}
}

func TestCacheThatFails(t *testing.T) {
	clangtest.Need(t)
	folder := files{"k.cl": fillSource}.folder(t)
	run := func() *command { return newCommand(t, folder, strings.Fields("run k.cl -p out "+oneItem)...) }
	check := func(c *command) {
		t.Helper()
		c.expect(t, 0, "no errors")
		if !strings.Contains(c.stdout.String(), "= 7") {
			t.Errorf("the output is %q", &c.stdout)
		}
	}
	cache := filepath.Join(folder, "cache")
	must(t, os.WriteFile(cache, nil, 0o444)) // unlike a read-only folder, this stops root too
	check(run())
	must(t, os.Remove(cache))
	run().onFullDisk(t).expect(t, 2, "cannot compile k.cl: write ") // the compiler needs oclsim's headers as files
	check(run())
	check(run().onFullDisk(t))
	entries, _ := filepath.Glob(filepath.Join(cache, "ir-*", "*"))
	for _, entry := range entries {
		data, err := os.ReadFile(entry)
		must(t, err)
		must(t, os.WriteFile(entry, []byte(strings.ReplaceAll(string(data), "i32 7", "i32 8")), 0o666))
	}
	check(run())
	if len(entries) == 0 {
		t.Error("nothing was cached")
	}
}

func TestKilledCompiler(t *testing.T) {
	f := files{"k.cl": fillSource, "old.json": "precious", "clang": "#!/bin/sh\ncase $* in *--version*) echo clang version 19.0.0; exit;; esac\necho 'define void @half'\nkill -9 $$\n"}
	folder := f.folder(t)
	c := newCommand(t, folder, strings.Fields("run k.cl --report old.json "+oneItem)...)
	c.Env = append(c.Env, "OCLSIM_CLANG="+filepath.Join(folder, "clang"))
	c.expect(t, 2, "killed")
	wantOnly(t, folder, f)
}

func TestInterrupt(t *testing.T) {
	f := kernelFile("br label %again\nagain:\n%n = call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 1)\nbr label %again\nend:",
		"declare i32 @printf(ptr addrspace(2), ...)\n@format = addrspace(2) constant [6 x i8] c\"%99d\\0A\\00\"")
	f["old.npy"] = "precious"
	folder := f.folder(t)
	c := newCommand(t, folder, strings.Fields("run k.ll --save 0=old.npy "+oneItem)...)
	c.Stdout = nil
	pipe, err := c.StdoutPipe()
	must(t, err)
	must(t, c.Start())
	output := bufio.NewReader(pipe)
	_, err = output.Discard(16 << 20) // so it is well under way
	must(t, err)
	must(t, c.Process.Signal(os.Interrupt))
	_, err = io.Copy(io.Discard, output)
	must(t, err)
	c.expect(t, 2, "interrupted")
	wantOnly(t, folder, f)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clangtest.Need(t)
	for folder, save := range map[string]func(string) string{
		"My Kernels (copy 2)":              func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"-x é级 #1 'a' \"b\" $c %d [e]*\\f": func(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\n", "\r")) },
	} {
		f := files{}
		for name, text := range (files{
			"K.CL": "#include \"h.h\"\n" + strings.Replace(fillSource, "(0)]", "(0) + ONE]", 1), "h.h": "// one\n#define ONE 1\n",
			"k.ll":   "; a comment\n" + kernelFile("%p = getelementptr i64, ptr addrspace(1) %out, i64 1\nstore i64 7, ptr addrspace(1) %p", "")["k.ll"],
			"k.SIM":  "# a comment\nK.CL\nfill\n1\t1 1\n1 1 1\n\n<SIZE=4 Fill=0>\n",
			"k.Yaml": "# a comment\nversion: 1\nprogram: k.ll\nlaunches:\n  - {global: 1, args: [zeros:1]}\n",
		}) {
			f[filepath.Join(folder, name)] = save(text)
		}
		root := f.folder(t)
		for range 2 { // the second time from the cache
			newCommand(t, root, "run", "./"+folder+"/k.SIM").expect(t, 1, "3 | \tout[get_global_id(0) + ONE] = 7;")
		}
		newCommand(t, root, "run", "./"+folder+"/k.Yaml").expect(t, 1, "| store i64 7")
	}
}
