package cli

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/rivo/uniseg"

	"github.com/dsh-retake/dsh-retake/shared/text"
)

// usage is what --help says of a command below its one line.
type usage struct {
	about    text.Phrase // may be empty
	examples []string    // without the program's name
}

// documented is any command that users run.
type documented interface{ usage() usage }

func (u usage) in(l text.Lang) string {
	examples := l.T(text.HelpExamples) + "\n\n\tdsh-retake " + strings.Join(u.examples, "\n\tdsh-retake ")
	return strings.TrimSpace(l.T(u.about) + "\n\n" + examples)
}

// helpOptions make kong write its help to p, in p's language.
func helpOptions(p *printer) []kong.Option {
	options := []kong.Option{
		kong.Description(p.lang.T(text.HelpDescription)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.PostBuild(func(k *kong.Kong) error {
			for _, node := range k.Model.Children {
				if command, ok := reflect.TypeAssert[documented](node.Target.Addr()); ok {
					node.Detail = command.usage().in(p.lang)
				}
			}
			return nil
		}),
	}
	if p.lang == text.English {
		return options
	}
	return append(options, kong.Help(func(_ kong.HelpOptions, line *kong.Context) error {
		printChineseHelp(p, line.Model.Node, cmp.Or(line.Selected(), line.Model.Node))
		return nil
	}))
}

// printChineseHelp follows kong's layout. Kong's own printer has its headings built in, and breaks lines only at
// spaces. Each command, argument and flag has its Chinese in the tag zh.
func printChineseHelp(p *printer, root, node *kong.Node) {
	about := root.Help
	if node == root {
		p.say(text.HelpUsage, root.Name+root.Summary())
	} else {
		p.say(text.HelpUsage, root.Name+" "+node.Summary())
		about = strings.TrimSpace(node.Tag.Get("zh") + "\n\n" + node.Detail)
	}
	p.line(plain, "\n"+strings.ReplaceAll(about, "\t", "    "))

	var arguments []helpRow
	for _, argument := range node.Positional {
		arguments = append(arguments, helpRow{argument.Summary(), argument.Tag.Get("zh")})
	}
	printHelpRows(p, p.words(text.HelpArguments), arguments)
	printFlags(p, slices.Concat(node.AllFlags(true)...))
	if node != root {
		return
	}
	var commands []helpRow
	for _, command := range root.Leaves(true) {
		commands = append(commands, helpRow{command.Name, command.Tag.Get("zh")})
	}
	printHelpRows(p, p.words(text.HelpCommands), commands)
	p.line(plain, "\n"+p.words(text.HelpOfCommand))
}

func printFlags(p *printer, flags []*kong.Flag) {
	var headings []string
	groups := map[string][]helpRow{}
	for _, flag := range flags {
		heading := p.words(text.HelpFlags)
		if flag.Group != nil {
			heading = p.term(flag.Group.Title)
		}
		if groups[heading] == nil {
			headings = append(headings, heading)
		}
		row := helpRow{flagForms(flag), flag.Tag.Get("zh")}
		if flag.Name == "help" { // kong adds it
			row.help = p.words(text.HelpOfHelp)
		}
		groups[heading] = append(groups[heading], row)
	}
	for _, heading := range headings {
		printHelpRows(p, heading, groups[heading])
	}
}

func flagForms(flag *kong.Flag) string {
	short := "    "
	if flag.Short != 0 {
		short = fmt.Sprintf("-%c, ", flag.Short)
	}
	switch {
	case flag.Tag.Negatable != "":
		return short + "--[no-]" + flag.Name
	case flag.IsBool():
		return short + "--" + flag.Name
	default:
		return short + "--" + flag.Name + "=" + flag.FormatPlaceHolder()
	}
}

type helpRow struct{ name, help string }

func printHelpRows(p *printer, heading string, rows []helpRow) {
	const usualWidth = 80
	if len(rows) == 0 {
		return
	}
	indent := 0
	for _, row := range rows {
		indent = max(indent, len("  "+row.name+"    "))
	}
	room := max(cmp.Or(p.width, usualWidth)-indent, leastRoom)
	p.line(plain, "\n"+heading)
	for _, row := range rows {
		help := strings.Join(wrap(row.help, room), "\n"+strings.Repeat(" ", indent))
		p.line(plain, padRight("  "+row.name, indent)+help)
	}
}

// wrap breaks words into lines of at most room terminal cells, where Unicode allows a break.
func wrap(words string, room int) (lines []string) {
	line, state := "", -1
	for words != "" {
		var segment string
		segment, words, _, state = uniseg.FirstLineSegmentInString(words, state)
		if line != "" && uniseg.StringWidth(line+segment) > room {
			lines = append(lines, strings.TrimRight(line, " "))
			line = ""
		}
		line += segment
	}
	return append(lines, line)
}
