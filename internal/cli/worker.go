package cli

type workerCommand struct{}

func (workerCommand) Run(e *env) error {
	d, err := e.desk()
	if err != nil {
		return err
	}
	defer e.keepPostgres()()
	e.log.Info("working")
	return d.Runner.Work(e.ctx)
}
