package findings

import (
	"slices"
	"strings"
)

// DSH's own tools, sections and clock are never blamed: a user cannot switch most of them off.
// DSH's registries do not record which package added one, so these are the names of DSH 0.1 and 0.2.
// The browser tests fail if a stock DSH sends a name that is not here.

var stockTools = strings.Fields(`
	ask_user_question bash create_goal create_worktree edit exit_plan_mode followup_task get_goal glob grep
	interrupt_agent list_agents list_mcp_resource_templates list_mcp_resources list_subagent_models
	load_workspace_dependencies lsp plugin_manager plugin_market present pwsh ralph read read_image read_mcp_resource
	report run_code send_message skill spawn_teammate str_replace_editor structured_output subagent todo_write
	update_goal wait_agent web_fetch web_search workflow working_directory write`)

var stockToolFamilies = []string{"cordis_", "job_", "schedule_", "session_", "subagent_", "team_task_", "terminal_"}

func isStockTool(name string) bool {
	inFamily := func(family string) bool { return strings.HasPrefix(name, family) }
	return slices.Contains(stockTools, name) || slices.ContainsFunc(stockToolFamilies, inFamily)
}

var stockNamespaces = strings.Fields(`
	agent-instructions app approval changes context deployment harness mcp-resource-servers plan sandbox skill-catalog
	subagent team time-context tmux-context tools ui working-directory`)

// isStockSection takes the name of a section or of a producer of context.
func isStockSection(name string) bool {
	namespace, rest, _ := strings.Cut(name, ":")
	if namespace != "tool" {
		return slices.Contains(stockNamespaces, namespace)
	}
	tool, _, _ := strings.Cut(rest, ":")
	return isStockTool(tool) || slices.Contains([]string{"cordis", "goal", "jobs", "pty", "session-query"}, tool)
}
