//! Giving up a seat or a room. Each asks first if anything would be lost.

use pacarena_shared::protocol::ClientMessage;
use pacarena_shared::scene::ScenePhase;

use crate::context::Context;
use crate::screens::flow::Flow;
use crate::screens::notice::Question;
use crate::visit::Visit;
use crate::words;

pub fn is_mid_round(visit: &Visit) -> bool {
    (visit.picture(false)).is_some_and(|picture| picture.scene.phase == ScenePhase::Playing)
}

fn is_playing(context: &Context) -> bool {
    (context.visit.as_ref()).is_some_and(|visit| visit.is_seated() && is_mid_round(visit))
}

pub fn just_watch(context: &mut Context) -> Flow {
    let question = Question {
        title: words::watch_title(),
        message: words::watch_message(),
        verb: words::just_watch(),
        then: |context| {
            if let Some(visit) = &mut context.visit {
                visit.dismiss_guests();
                visit.send(ClientMessage::Watch);
            }
            Flow::BackToPage
        },
    };
    question.ask_if(is_playing(context), context)
}

pub fn leave(context: &mut Context) -> Flow {
    let hosts =
        (context.visit.as_ref()).is_some_and(|visit| visit.is_host() && visit.has_company());
    let question = Question {
        title: words::leave_title(),
        message: if hosts {
            words::leave_message_host()
        } else {
            words::leave_message()
        },
        verb: words::leave(),
        then: |_| Flow::leave(),
    };
    question.ask_if(hosts || is_playing(context), context)
}
