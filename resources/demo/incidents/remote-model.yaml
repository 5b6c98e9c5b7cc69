# BigQuery: three new loads call a remote model or function on a filtered input. One of them has been fixed since.
workloads:
  - name: review_search
    via: {bigquery: dataform}
    user: ml-prod
    minutesAgo: 355
    everyMinutes: 60
    times: 6
    steps:
      - form: merge
        writes: ml.review_embeddings
        detail: review_id
        seconds: 40
        scan: 0.0008
        sql: |
          SELECT review_id, ml_generate_embedding_result AS embedding
          FROM ML.GENERATE_EMBEDDING(
            MODEL `{{catalog}}.ml.embedder`,
            (SELECT r.review_id, r.body AS content
             FROM [[raw.product_reviews]] r
             LEFT JOIN [[ml.review_embeddings]] done USING (review_id)
             WHERE done.review_id IS NULL))

  - name: help_search
    via: {bigquery: airflow}
    user: ml-prod
    minutesAgo: 1220
    everyMinutes: 240
    times: 3
    steps:
      - form: insert
        writes: ml.article_embeddings
        seconds: 40
        sql: |
          SELECT article_id, ml_generate_embedding_result AS embedding
          FROM ML.GENERATE_EMBEDDING(
            MODEL `{{catalog}}.ml.embedder`,
            (SELECT article_id, body AS content FROM [[raw.help_articles]]
             WHERE article_id NOT IN (SELECT article_id FROM [[ml.article_embeddings]])))

  - name: help_search
    via: {bigquery: airflow}
    user: ml-prod
    minutesAgo: 500
    everyMinutes: 240
    times: 3
    steps:
      - form: table
        writes: ml.pending_articles
        sql: |
          SELECT article_id, body AS content FROM [[raw.help_articles]]
          WHERE article_id NOT IN (SELECT article_id FROM [[ml.article_embeddings]])
      - form: insert
        writes: ml.article_embeddings
        sql: |
          SELECT article_id, ml_generate_embedding_result AS embedding
          FROM ML.GENERATE_EMBEDDING(MODEL `{{catalog}}.ml.embedder`, TABLE [[ml.pending_articles]])

  - name: translate_reviews
    via: {bigquery: airflow}
    user: ml-prod
    minutesAgo: 235
    steps:
      - form: insert
        writes: ml.review_translations
        scan: 0.02
        sql: |
          SELECT review_id, `{{catalog}}.reference.translate_to_english`(body) AS english
          FROM [[raw.product_reviews]]
          WHERE language != 'en'

# No article has been added for a day.
droughts:
  - {minutesAgo: 1440, tables: [ml.pending_articles, ml.article_embeddings]}
