from django.urls import path

from games.replay.views import records, replays, sharing

urlpatterns = [
    path("games/<uuid:game_id>/replay/", replays.replay, name="replay"),
    path("games/<uuid:game_id>/record.txt", records.record, name="record"),
    path("games/<uuid:game_id>/share/", sharing.share, name="share"),
    path("games/<uuid:game_id>/share/revoke/", sharing.revoke, name="revoke-share"),
    path("shared/<slug:token>/", sharing.shared_replay, name="shared-replay"),
    path("shared/<slug:token>/record.txt", sharing.shared_record, name="shared-record"),
    path("records/", records.import_record, name="import-record"),
    path("records/<slug:packed>/", records.opened_record, name="opened-record"),
]
