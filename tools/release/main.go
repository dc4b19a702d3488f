// Command release builds oclsim's Debian package and tarball for the Linux machine that it runs on.
// Run it from the repository's root:
//
//	go run ./tools/release [-version v1.2.3] [-maintainer 'NAME <ADDRESS>'] [-o FOLDER]
//
// It needs a C compiler, the OpenCL headers, dpkg-dev and GNU tar.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var nameAndAddress = regexp.MustCompile(`^[^<>\n]+ <[^<>\s]+@[^<>\s]+>$`)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	version := flag.String("version", "", "the release, such as v1.2.3; by default, the tag or pseudo-version of the commit")
	maintainer := flag.String("maintainer", "The oclsim project <nobody@oclsim.invalid>", "who answers for the Debian package")
	folder := flag.String("o", "dist", "the folder to write to")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("%q is not a flag", flag.Arg(0))
	}
	if err := release(*version, *maintainer, *folder); err != nil {
		log.Fatal(err)
	}
}

func release(version, maintainer, folder string) error {
	if !nameAndAddress.MatchString(maintainer) {
		return fmt.Errorf("the maintainer %q is not of the form NAME <ADDRESS>", maintainer)
	}
	if _, err := os.Stat("cmd/oclsim"); err != nil {
		return errors.New("run this from the repository's root")
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	// Archives are made here and then renamed, so a failure leaves the old ones as they were.
	work, err := os.MkdirTemp(folder, ".work")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()

	root := filepath.Join(work, "root")
	tree := prefix(filepath.Join(root, "usr"))
	version, err = tree.install(version)
	if err != nil {
		return err
	}
	tarball, err := packTarball(work, tree, version)
	if err != nil {
		return err
	}
	deb, err := debianPackage{root: root, version: debianVersion(version), maintainer: maintainer}.pack(work)
	if err != nil {
		return err
	}
	for _, name := range []string{tarball, deb} {
		if err := os.Rename(filepath.Join(work, name), filepath.Join(folder, name)); err != nil {
			return err
		}
		fmt.Println(filepath.Join(folder, name))
	}
	return nil
}

// output runs a command, and returns what it printed. Its complaints are shown only if it fails.
func output(cmd *exec.Cmd) (string, error) {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}
