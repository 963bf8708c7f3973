package cli

type migrateCommand struct{}

func (migrateCommand) Run(e *env) error {
	if _, err := e.desk(); err != nil {
		return err
	}
	e.say("The database is up to date.")
	return nil
}
