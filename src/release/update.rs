//! From a release, and perhaps a render, to the next output. Every output with stacks is made here.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use super::edit::{self, attachments, join, preview, scraping, stores};
use super::model::{Context, Copies, Fault, Release, generated, state};
use super::plan::{self, Plan};
use super::verify::{self, trace};
use crate::diagnostic::{Log, Result};
use crate::kube::{Index, Object};
use crate::parallel;

/// An output, and what was decided about it.
pub struct Updated {
    /// The output.
    pub objects: Vec<Object>,
    /// The plan that it carries out. Its positions are not those of `objects`.
    pub plan: Plan,
}

/// The next output. Without a `render` it is the release itself, with only the operation's changes.
pub fn update(
    mut release: Release,
    mut render: Option<Vec<Object>>,
    context: &Context,
    log: &mut Log,
) -> Result<Updated> {
    let extensions = context.extensions;
    if let Some(render) = &mut render {
        release.objects.retain(Object::is_lasting);
        context.rendered.iter().try_for_each(|stack| join::select_own_stack(render, &stack.version))?;
    }
    let index = Index::new(&release.objects, extensions);
    let rendered = render.as_deref().map(|objects| (objects, Index::new(objects, extensions)));
    let rendered_view = rendered.as_ref().map(|(objects, index)| (*objects, index));
    let (members, chart_faults) = parallel::join(
        release.objects.len() + render.as_ref().map_or(0, Vec::len),
        || plan::members(&release, &index, rendered_view, context),
        || chart_faults(&release, &index, rendered_view, context),
    );
    let mut members = members?;
    // A first stack is joined to nothing, so it keeps its links, and its entry objects have no other forms. Not looking
    // for them again saves a large run 7% and 3% of its time.
    let first_links = rendered.map(|(_, index)| index).filter(|_| release.objects.is_empty());

    let mut objects = join::join(std::mem::take(&mut release.objects), index, render, &members, context, log)?;
    let mut kept = BTreeMap::new();
    if first_links.is_none() {
        members.entries.forget_lost(&objects, &members.replaced);
        members.entries.apply(&mut objects, &members.lineup, &members.waiting)?;
        kept = stores::of_forms(&objects, &members, &chart_faults)?;
    }
    let policies = attachments::extend_to_copies(&mut objects, &members.entries, &members.lineup)?;

    // How a Service can be split depends on the routes that lead to it now, so the rest is decided on the joined objects.
    let index = first_links.unwrap_or_else(|| Index::new(&objects, extensions));
    let plan = plan::traffic(&objects, &index, &members, &release, context, log)?;
    let count = objects.len();
    edit::carry_out(&mut objects, &plan, log)?;
    let changed_monitors = scraping::once_per_pod(&mut objects, &members.entries, &plan.lineup)?;
    let previews = preview::routes(&objects, &members.entries, &plan, log)?;
    let stores = stores::finish(&mut objects, &mut kept, &plan)?;
    generated::add(&mut objects, policies.into_iter().chain(previews).chain(stores).collect())?;
    state::write(&mut objects, &plan.lineup, &plan.state)?;

    // Most runs change no link after the join, and a new index would add a tenth to their time.
    let is_current = objects.len() == count && !plan.changes_links() && !changed_monitors;
    let index = if is_current {
        index
    } else {
        // The old links go first, so that both are never in memory.
        drop(index);
        Index::new(&objects, extensions)
    };
    verify::check(&objects, &index, &plan, &chart_faults, context, log)?;
    Ok(Updated { objects, plan })
}

/// What is wrong with the charts themselves, and so is no reason to refuse an output.
fn chart_faults(
    release: &Release,
    index: &Index,
    render: Option<(&[Object], &Index)>,
    context: &Context,
) -> BTreeSet<Fault> {
    let extensions = context.extensions;
    let earlier = trace(&release.objects, index, extensions).faults.into_keys();
    let new = render.into_iter().flat_map(|(objects, index)| {
        let mut faults = trace(objects, index, extensions).faults;
        // Only a Service that selects pods gets a copy, so if it selects none now, the chart is not at fault.
        let copies = LazyCell::new(|| Copies::among(objects));
        faults.retain(|fault, at| {
            !matches!(fault, Fault::SelectsNothing { .. }) || !copies.exist_of(&objects[*at].base_identity())
        });
        faults.into_keys()
    });
    let stored = release.stores.values().flat_map(|store| store.faults.iter().cloned());
    stored.chain(earlier).chain(new).collect()
}
