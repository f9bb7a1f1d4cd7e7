package dump

// Options is Fields without the tools, which take far longer to read than all the rest.
func (d *Dump) Options(call *Call) ([]Field, error) {
	return d.Fields(&Call{at: call.at, reordered: call.reordered})
}
