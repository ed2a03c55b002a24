//! What the sandbox does with the vault's answers.

use super::autosave_file::decode;
use super::record::Record;
use super::vault::{Chore, Report};
use crate::sandbox::errand::Effect;
use crate::sandbox::{Dialog, Options, Request, Sandbox};

impl Sandbox {
    pub(in crate::sandbox) fn list_earlier_worlds(&mut self) {
        (self.autosave.earlier, self.dialog) = (None, Some(Dialog::Earlier));
        self.requests.push(Request::Vault(Chore::List));
    }

    pub(super) fn open_record(&mut self, Record { state, centre, zoom }: Record) {
        self.leave_lesson();
        self.replace_world("open", state);
        self.desk.view.look_at(&centre, zoom);
    }

    pub(in crate::sandbox) fn hear_from_vault(&mut self, report: Report) {
        match report {
            Report::Options(bytes) => match Options::decode(&bytes) {
                Ok(options) => {
                    self.set_options(options);
                    self.autosave.saved_options = self.options.clone();
                }
                Err(cause) => self.requests.push(Request::Vault(Chore::SetAside(None, cause))),
            },
            Report::Recovered(Some((name, bytes)), mut tried) => self.start_errand(
                ("Recovering", Effect::Recovers),
                async move |pace| decode(bytes, pace).await,
                move |sandbox, record| match record {
                    Ok(record) => sandbox.begin_with(Some(record)),
                    Err(cause) => {
                        tried.push(name.clone());
                        let chores = [Chore::SetAside(Some(name), cause), Chore::Recover(tried)];
                        sandbox.requests.extend(chores.map(Request::Vault));
                    }
                },
            ),
            Report::Recovered(None, _) => self.begin_with(None),
            Report::Fetched(bytes) => self.start_errand(
                ("Opening", Effect::ChangesWorld),
                async move |pace| decode(bytes, pace).await,
                |sandbox, record| match record {
                    Ok(record) => sandbox.open_record(record),
                    Err(cause) => sandbox.notices.fail(format!("Cannot open that world: {cause}.")),
                },
            ),
            Report::Listed(entries) => self.autosave.earlier = Some(entries),
            Report::Shapes(files) => self.show_my_shapes(files),
            Report::Saved(outcome) => self.autosave_written(outcome),
            Report::Warning(text) => self.notices.warn_about_saving(text),
        }
    }
}
