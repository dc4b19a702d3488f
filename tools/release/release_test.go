package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/test/testenv"
)

func TestManualKeepsTheHelp(t *testing.T) {
	tree := prefix(t.TempDir())
	if err := tree.writeManual("v1.2.3"); err != nil {
		t.Fatal(err)
	}
	packed, err := os.ReadFile(tree.path("share/man/man1/oclsim-run.1.gz"))
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	page, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"oclsim v1.2.3"`, `\fB--global\fP=SIZE`, "as [NAME=]VALUE", "\n  zeros:N   fill:N:V ", `\fBoclsim(1)\fP`} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %q:\n%s", want, page)
		}
	}
}

func TestDebianSortsVersionsAsGoDoes(t *testing.T) {
	ascending := []string{"v0.0.0-20260102030405-0123456789ab", "v1.0.0-rc.1", "v1.0.0", "v1.0.1-0.20260102030405-0123456789ab+dirty", "v1.0.1"}
	for i, later := range ascending[1:] {
		testenv.Run(t, "dpkg", "--compare-versions", debianVersion(ascending[i]), "lt", debianVersion(later))
	}
}

func TestBadVersionsAreRefused(t *testing.T) {
	for _, version := range []string{"1.2.3", "v1.2", "v1.2.3 -X a=b", "v1.2.3/.."} {
		if _, err := prefix(t.TempDir()).buildProgram(version); err == nil || !strings.Contains(err.Error(), "not of the form") {
			t.Errorf("%q: got %v", version, err)
		}
	}
}

func TestBadMaintainersAreRefused(t *testing.T) {
	for _, maintainer := range []string{"", "Ada", "<ada@example.com>", "Ada <ada@example.com>\nEssential: yes"} {
		if err := release("v1.2.3", maintainer, t.TempDir()); err == nil || !strings.Contains(err.Error(), "NAME <ADDRESS>") {
			t.Errorf("%q: got %v", maintainer, err)
		}
	}
}
