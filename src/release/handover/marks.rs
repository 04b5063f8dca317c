//! Sending the requests that carry a mark to the stack, whatever its share of the others.
//!
//! Each rule of a route gets a copy that asks for a mark, and names the stack's Services. The rules that lead elsewhere
//! get one too, since a further condition changes how a router ranks them.

use serde_json::Value;

use crate::diagnostic::{Error, Result};
use crate::kube::{Extensions, Index, Object, keys, service_fields};
use crate::release::model::{Copies, Version, overlay, policy_targets};
use crate::release::verify;
use crate::routing::{self, Canaries, CanaryClasses, Mark, Split, Target};
use crate::yaml::{Node, Path};

/// The routes of one handover, before any split.
pub struct Marker<'a> {
    pub objects: &'a [Object],
    pub stack: &'a Version,
    pub marks: &'a [Mark],
    /// The routes as the stack's render has them.
    pub routes: &'a [Object],
    pub extensions: &'a Extensions,
}

impl Marker<'_> {
    /// Adds the marked rules to the routes in `layout`. Unless they `lead_to_stack`, they change no request's way.
    pub fn apply(&self, layout: &mut [Object], lead_to_stack: bool) -> Result<()> {
        let (objects, index) = (self.objects, Index::new(self.objects, self.extensions));
        let copies = Copies::among(objects);
        let target =
            |position| Target { stack: self.stack.to_string(), position, weight: 1, is_behind_original: false };
        let originals = (0..objects.len()).filter(|&one| objects[one].is("Service") && objects[one].stack().is_none());
        let targets = originals
            .filter_map(|one| Some((one, vec![target(copies.in_stack(&objects[one].identity(), self.stack)?)])));
        let own_form = |route: &Object, _: &str| {
            self.routes.iter().find(|one| one.identity().matches(&route.identity())).map(|one| Node::clone(&one.root))
        };
        let mut split = Split {
            objects,
            index: &index,
            targets: targets.collect(),
            canary_classes: &CanaryClasses::default(),
            taken_rules: Canaries::of_chart(objects).taken_rules,
            own_form: &own_form,
        };
        let can_mark =
            |&position: &usize| objects[position].stack().is_none() && routing::marking(&objects[position]).is_some();
        let leads_there = |&position: &usize| index.named(position).any(|link| split.targets.contains_key(&link.to));
        let leading: Vec<usize> = (0..objects.len()).filter(can_mark).filter(leads_there).collect();
        if !lead_to_stack {
            split.targets.clear();
        }
        let competes =
            |&position: &usize| leading.iter().any(|&other| routing::compete(&objects[position], &objects[other]));
        for position in (0..objects.len()).filter(can_mark).filter(competes) {
            if let Some(route) = layout.iter_mut().find(|one| one.identity() == objects[position].identity()) {
                self.mark(route, position, &split)?;
            }
        }
        let mut has_route = !leading.is_empty();
        for canary in
            layout.iter_mut().filter(|one| self.stack.holds(one) && one.is("Ingress") && routing::is_canary(one))
        {
            let annotations = routing::canary_annotations(self.marks).map_err(|why| self.refusal(canary, &why))?;
            annotations.into_iter().try_for_each(|(key, value)| canary.annotate(key, &value))?;
            has_route = true;
        }
        if !has_route {
            let help = "that takes an HTTPRoute, a GRPCRoute, an IngressRoute, a VirtualService, or an Ingress that can have a canary";
            return Err(Error::new("no route to the new version can match a header or a cookie").help(help));
        }
        verify::check_marks(layout, self.marks, self.extensions)
    }

    fn mark(&self, route: &mut Object, position: usize, split: &Split) -> Result<()> {
        let Some(marking) = routing::marking(route) else { return Ok(()) };
        let is_for_a_rule = |policy: &Object| {
            let references =
                policy.root.at("spec.targetRef").into_iter().chain(policy.root.items_at("spec.targetRefs"));
            references.into_iter().any(|one| one.get("sectionName").is_some())
                && policy_targets(policy).any(|id| id.matches(&route.identity()))
        };
        if let Some(policy) = self.objects.iter().find(|one| is_for_a_rule(one)) {
            return Err(self
                .refusal(route, &format!("{policy} is for one of its rules, and would not hold for a copy of that")));
        }
        let path = Path::of("spec").key(marking.rules);
        let own = route.root.lookup(&path).map_or(&[][..], Node::items);
        let copies = routing::rules_for_targets(position, split)?.to_json();
        let mut rules = Vec::new();
        for (rule, mut copy) in own.iter().zip(copies["spec"][marking.rules].as_array().cloned().unwrap_or_default()) {
            (marking.narrow)(&mut copy, self.marks, route).map_err(|why| self.refusal(route, &why))?;
            rules.extend([copy, rule.to_json()]);
        }
        if rules.len() > marking.most_rules {
            return Err(
                self.refusal(route, &format!("that needs {} rules, and it takes {}", rules.len(), marking.most_rules))
            );
        }
        // The notes of a split name rules by their places, which are others now.
        route.remove_annotation(keys::UNSPLIT);
        overlay::put_on(route, keys::UNSPLIT, [(path, Value::from(rules))])
    }

    fn refusal(&self, route: &Object, why: &str) -> Error {
        let name = service_fields(route, self.extensions)
            .first()
            .map_or("the new version".into(), |(_, name)| format!("Service/{name}"));
        Error::new(format!("marked requests cannot be sent to {name}: {why}"))
            .about(route)
            .help("leave out --header and --cookie, or use --preview-domain")
    }
}
