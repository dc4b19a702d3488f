package main

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/oclsim/oclsim/cli"
)

// writeManual writes a man page for each command, from its help.
func (p prefix) writeManual(version string) error {
	root := cli.Command()
	root.DisableAutoGenTag = true
	return p.writePages(root, doc.GenManHeader{Source: "oclsim " + version, Manual: "oclsim manual"})
}

func (p prefix) writePages(cmd *cobra.Command, header doc.GenManHeader) error {
	for _, sub := range cmd.Commands() {
		if !sub.IsAvailableCommand() {
			continue
		}
		if err := p.writePages(sub, header); err != nil {
			return err
		}
	}
	helpToMarkdown(cmd)
	var page bytes.Buffer
	if err := doc.GenMan(cmd, &header, &page); err != nil {
		return err
	}
	return p.writeCompressed("share/man/man1/"+strings.ReplaceAll(cmd.CommandPath(), " ", "-")+".1.gz", page.Bytes())
}

// helpToMarkdown rewrites a command's help, which is plain text, as the Markdown that GenMan reads.
// An indented paragraph is a table, and keeps its columns.
func helpToMarkdown(cmd *cobra.Command) {
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`).Replace
	paragraphs := strings.Split(cmd.Long, "\n\n")
	for i, text := range paragraphs {
		if strings.HasPrefix(text, " ") {
			paragraphs[i] = "```\n" + text + "\n```"
		} else {
			paragraphs[i] = escape(text)
		}
	}
	cmd.Long = strings.Join(paragraphs, "\n\n")
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		placeholder, usage := pflag.UnquoteUsage(flag)
		if !slices.Contains([]string{"", "0", "false", "[]"}, flag.DefValue) {
			usage += " (default " + flag.DefValue + ")"
		}
		// GenMan prints the default where readers expect the value's name.
		flag.Usage, flag.DefValue = escape(usage), cmp.Or(placeholder, "true")
	})
}
